import { posix } from "node:path";
import { listInside, readInside } from "@regreen/workspace/toolchains";
import type { SourceTree } from "./types.ts";

/** The files of a folder on disk, or of its subfolder `base`. No link leads out of `root`. */
export function folderTree(root: string, base = ""): SourceTree {
  return {
    async read(path: string): Promise<string | undefined> {
      const bytes = readInside(root, posix.join(base, path));
      return bytes && new TextDecoder().decode(bytes);
    },
    async list(folder: string): Promise<string[]> {
      const paths = await listInside(root, posix.join(base, folder));
      return paths.map((path) => posix.join(folder, path));
    },
  };
}

const NO_FILES: SourceTree = { read: async () => undefined, list: async () => [] };

/** A workspace's path as one of the checkout at `checkoutPath`; undefined if it lies outside. */
export function inCheckout(checkoutPath: string, path: string): string | undefined {
  if (checkoutPath === "") return path;
  const normal = posix.normalize(path);
  return `${normal}/`.startsWith(`${checkoutPath}/`) ? normal.slice(checkoutPath.length + 1) : undefined;
}

/** A workspace that holds `checkout` in the folder `checkoutPath`, and `around` elsewhere. */
export function placedAt(checkoutPath: string, checkout: SourceTree, around = NO_FILES): SourceTree {
  if (checkoutPath === "") return checkout;
  const listOwn = async (folder: string): Promise<string[]> =>
    (await checkout.list(folder)).map((path) => posix.join(checkoutPath, path));
  return {
    read(path: string): Promise<string | undefined> {
      const own = inCheckout(checkoutPath, path);
      return own === undefined ? around.read(path) : checkout.read(own);
    },
    async list(folder: string): Promise<string[]> {
      const own = inCheckout(checkoutPath, folder);
      if (own !== undefined) return listOwn(own);
      const isAbove = inCheckout(folder, checkoutPath) !== undefined;
      return [...(await around.list(folder)), ...(isAbove ? await listOwn("") : [])];
    },
  };
}

/** Reads each file once, and drops byte order marks. For files that do not change meanwhile. */
export function remembering(files: SourceTree): SourceTree {
  const once = <T>(load: (path: string) => Promise<T>): ((path: string) => Promise<T>) => {
    const known = new Map<string, Promise<T>>();
    return (path) => {
      const value = known.get(path) ?? load(path);
      known.set(path, value);
      return value;
    };
  };
  const read = async (path: string): Promise<string | undefined> => {
    const normal = posix.normalize(path);
    if (/^(\/|\.\.(\/|$))|[\0\n]/.test(normal)) return undefined;
    return (await files.read(normal))?.replace(/^\uFEFF/, "");
  };
  return { read: once(read), list: once((folder) => files.list(folder)) };
}

export interface Manifest {
  scripts?: Record<string, unknown>;
  packageManager?: unknown;
  engines?: Record<string, unknown>;
  volta?: Record<string, unknown>;
  devEngines?: Record<string, unknown>;
}

/** A broken package.json reads as empty: the step that trips over it reports that. */
export function parseManifest(text: string | undefined): Manifest {
  try {
    return JSON.parse(text ?? "{}") ?? {};
  } catch {
    return {};
  }
}
