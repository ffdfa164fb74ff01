// Counts what each package manager fetches from a registry in a first replay and in a second one.
import { createHash } from "node:crypto";
import { once } from "node:events";
import { mkdtempDisposable, readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { execa } from "execa";
import {
  type Files,
  openBench,
  planOf,
  WORKFLOW,
  workflowOf,
  writeFiles,
} from "../packages/replay/test/support.ts";

/** Each answer's name and content. Archives may be cached for good, as public registries allow; the rest never. */
const served = new Map<string, Buffer | string>();
const ARCHIVE = /\.(tgz|whl|zip|crate)$/;
let requests: string[] = [];

await using server = createServer(({ url = "" }, response) => {
  requests.push(url);
  const body = served.get(url);
  response.writeHead(body === undefined ? 404 : 200, {
    date: new Date().toUTCString(),
    "cache-control": ARCHIVE.test(url) ? "max-age=365000000, immutable, public" : "no-cache",
    "content-type": url.endsWith("/") ? "text/html" : "application/octet-stream",
    "content-length": Buffer.byteLength(body ?? ""),
  });
  response.end(body);
}).listen(0, "127.0.0.1");
await once(server, "listening");
const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;

async function archive(path: string, files: Files): Promise<Buffer> {
  await using folder = await mkdtempDisposable(join(tmpdir(), "regreen-archive-"));
  await writeFiles(folder.path, files);
  const zip =
    "import sys, zipfile\nwith zipfile.ZipFile('out', 'w') as z: [z.write(name) for name in sys.argv[1:]]";
  const [program, ...args] = /\.(whl|zip)$/.test(path) ? ["python3", "-c", zip] : ["tar", "-czf", "out"];
  await execa(program as string, [...args, ...Object.keys(files)], { cwd: folder.path });
  const bytes = await readFile(join(folder.path, "out"));
  served.set(path, bytes);
  return bytes;
}

interface Project {
  steps: object[];
  files: Files;
}

async function npmProject(): Promise<Project> {
  const path = "/npm/leaf/-/leaf-1.0.0.tgz";
  const bytes = await archive(path, { "package/package.json": '{ "name": "leaf", "version": "1.0.0" }' });
  const integrity = `sha512-${createHash("sha512").update(bytes).digest("base64")}`;
  const root = { name: "app", dependencies: { leaf: "1.0.0" } };
  const packages = {
    "": root,
    "node_modules/leaf": { version: "1.0.0", resolved: origin + path, integrity },
  };
  return {
    steps: [{ run: "npm ci" }, { run: "test -d node_modules/leaf" }],
    files: {
      "package.json": JSON.stringify({ ...root, scripts: { prepare: "node -e 0" } }),
      "package-lock.json": JSON.stringify({ lockfileVersion: 3, packages }),
    },
  };
}

async function pythonProject(setup: object, install: string): Promise<Project> {
  const wheel = "leaf-1.0-py3-none-any.whl";
  await archive(`/pypi/leaf/${wheel}`, {
    "leaf.py": "",
    "leaf-1.0.dist-info/METADATA": "Metadata-Version: 2.1\nName: leaf\nVersion: 1.0\n",
    "leaf-1.0.dist-info/WHEEL": "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
    "leaf-1.0.dist-info/RECORD": "",
  });
  served.set("/pypi/leaf/", `<!DOCTYPE html><a href="${wheel}">${wheel}</a>`);
  // pip caches nothing that comes over plain HTTP, unless the host is trusted.
  const env = { PIP_TRUSTED_HOST: new URL(origin).host };
  return {
    steps: [setup, { run: `${install} -r requirements.txt`, env }, { run: "python -c 'import leaf'" }],
    files: { "requirements.txt": "leaf==1.0\n" },
  };
}

async function goProject(): Promise<Project> {
  const name = "registry.example/leaf";
  const manifest = `module ${name}\n`;
  await archive(`/go/${name}/@v/v1.0.0.zip`, {
    [`${name}@v1.0.0/go.mod`]: manifest,
    [`${name}@v1.0.0/leaf.go`]: "package leaf\n",
  });
  served.set(`/go/${name}/@v/v1.0.0.mod`, manifest);
  served.set(`/go/${name}/@v/v1.0.0.info`, '{ "Version": "v1.0.0" }');
  return {
    steps: [
      { uses: "actions/setup-go@v5", with: { "go-version": "1.21" } },
      { run: "go vet -mod=mod ./...", env: { GOSUMDB: "off" } },
    ],
    files: {
      "go.mod": `module app\ngo 1.21\nrequire ${name} v1.0.0\n`,
      "app.go": `package app\nimport _ "${name}"\n`,
    },
  };
}

async function cargoProject(): Promise<Project> {
  const manifest = (name: string): string => `[package]\nname = "${name}"\nversion = "1.0.0"\n`;
  const bytes = await archive("/cargo/leaf.crate", {
    "leaf-1.0.0/Cargo.toml": manifest("leaf"),
    "leaf-1.0.0/src/lib.rs": "",
  });
  const cksum = createHash("sha256").update(bytes).digest("hex");
  served.set("/cargo/config.json", JSON.stringify({ dl: `${origin}/cargo/{crate}.crate` }));
  served.set(
    "/cargo/le/af/leaf",
    JSON.stringify({ name: "leaf", vers: "1.0.0", deps: [], features: {}, cksum }),
  );
  return {
    steps: [{ run: "cargo check" }],
    files: {
      "Cargo.toml": `${manifest("app")}[dependencies]\nleaf = "1"\n`,
      "src/lib.rs": "extern crate leaf;",
    },
  };
}

const python = { "python-version": "3.12" };
const projects = {
  "npm ci, with prepare": await npmProject(),
  pip: await pythonProject({ uses: "actions/setup-python@v5", with: python }, "pip install"),
  uv: await pythonProject(
    { uses: "astral-sh/setup-uv@v6", with: { ...python, "activate-environment": true } },
    "uv pip install",
  ),
  Go: await goProject(),
  Cargo: await cargoProject(),
};
const registries = ["npm", "pypi", "go", "cargo"].map((type) => ({ type, url: `${origin}/${type}/` }));
await using bench = await openBench({ registries });

async function attempt(name: string, { steps, files }: Project): Promise<string> {
  requests = [];
  const plan = await planOf({ [WORKFLOW]: workflowOf(steps) });
  await using replay = (await bench.open(plan, files, { cacheScope: name, saveCache: true })).replay;
  const stopped = (await replay.run()).steps.find(({ status }) => status !== "passed");
  if (stopped) throw new Error(`${name}: ${JSON.stringify(stopped, null, 1)}`);
  const archives = requests.filter((url) => ARCHIVE.test(url)).length;
  return `${archives} archives, ${requests.length - archives} other requests`;
}

for (const [name, project] of Object.entries(projects))
  console.log(
    `${name.padEnd(22)} first: ${await attempt(name, project)}; second: ${await attempt(name, project)}`,
  );
