import { execa } from "execa";

export default async function buildProduct() {
  if (!process.env.REGREEN_TEST_ENTRY) await execa(process.execPath, ["scripts/bundle.ts"]);
}
