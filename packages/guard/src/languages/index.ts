import { go } from "./go.ts";
import { java } from "./java.ts";
import { javascript } from "./javascript.ts";
import type { Language } from "./language.ts";
import { python } from "./python.ts";
import { rust } from "./rust.ts";

const LANGUAGES: Language[] = [javascript, python, java, go, rust];

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find((language) => language.grammarFor(path.toLowerCase()));
}
