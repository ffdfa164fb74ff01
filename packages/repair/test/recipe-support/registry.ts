import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { strToU8, zipSync } from "fflate";
import { createTar } from "nanotar";

// A small index for npm, pip, Cargo and Go. It answers below /origin and /mirror, each with its own addresses.

const NPM = {
  steady: { "1.0.0": {}, "1.1.0": {} },
  leaf: { "1.0.0": {} },
  added: { "1.0.0": { dependencies: { leaf: "^1.0.0" } } },
  host: { "1.0.0": {}, "2.0.0": {}, "2.1.0": {}, "3.0.0": {} },
  plugin: {
    "1.0.0": { peerDependencies: { host: "^1.0.0" } },
    "1.1.0": { peerDependencies: { host: "^1.0.0" } },
    "2.0.0": { peerDependencies: { host: "^2.0.0" } },
    "2.1.0": { peerDependencies: { host: "^2.0.0" } },
  },
};
const PYTHON = {
  steady: { "1.0.0": [], "1.1.0": [] },
  added: { "1.0.0": [] },
  host: { "1.0.0": [], "2.0.0": [] },
  plugin: { "1.0.0": ["host<2"], "1.1.0": ["host<3"], "2.0.0": ["host>=2"] },
};
const PLAIN = { steady: ["1.0.0", "1.1.0"], added: ["1.0.0"] };

const digest = (algorithm, bytes, encoding = "hex") => createHash(algorithm).update(bytes).digest(encoding);
const tarball = (files) =>
  gzipSync(createTar(Object.entries(files).map(([name, data]) => ({ name, data, attrs: { mtime: 1e12 } }))));
const zip = (files) =>
  zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)])), {
    mtime: 1e12,
  });

function* npmFiles(base) {
  for (const [name, releases] of Object.entries(NPM)) {
    const versions = {};
    for (const [version, fields] of Object.entries(releases)) {
      const manifest = { name, version, ...fields };
      const bytes = tarball({ "package/package.json": JSON.stringify(manifest) });
      const url = `${base}/${name}/-/${name}-${version}.tgz`;
      const integrity = `sha512-${digest("sha512", bytes, "base64")}`;
      versions[version] = { ...manifest, dist: { tarball: url, integrity, shasum: digest("sha1", bytes) } };
      yield [url, bytes];
    }
    const time = Object.fromEntries(
      Object.keys(versions).map((version) => [version, "2020-01-01T00:00:00Z"]),
    );
    const tags = { latest: Object.keys(versions).at(-1) };
    yield [`${base}/${name}`, JSON.stringify({ name, versions, time, "dist-tags": tags })];
  }
}

function* pythonFiles(base) {
  for (const [name, releases] of Object.entries(PYTHON)) {
    let page = "<!DOCTYPE html>";
    for (const [version, needs] of Object.entries(releases)) {
      const [info, file] = [`${name}-${version}.dist-info`, `${name}-${version}-py3-none-any.whl`];
      const requires = needs.map((need) => `Requires-Dist: ${need}\n`).join("");
      const bytes = zip({
        [`${info}/METADATA`]: `Metadata-Version: 2.1\nName: ${name}\nVersion: ${version}\n${requires}`,
        [`${info}/WHEEL`]: "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n",
        [`${info}/RECORD`]: "",
      });
      page += `<a href="${base}/${file}#sha256=${digest("sha256", bytes)}">${file}</a>`;
      yield [`${base}/${file}`, bytes];
    }
    yield [`${base}/${name}/`, page];
  }
}

function* cargoFiles(base) {
  yield [`${base}/config.json`, JSON.stringify({ dl: `${base}/{crate}-{version}.crate` })];
  for (const [name, versions] of Object.entries(PLAIN)) {
    let index = "";
    for (const vers of versions) {
      const bytes = tarball({
        [`${name}-${vers}/Cargo.toml`]: `[package]\nname = "${name}"\nversion = "${vers}"\n`,
        [`${name}-${vers}/src/lib.rs`]: "\n",
      });
      index += `${JSON.stringify({ name, vers, deps: [], features: {}, cksum: digest("sha256", bytes) })}\n`;
      yield [`${base}/${name}-${vers}.crate`, bytes];
    }
    yield [`${base}/${name.slice(0, 2)}/${name.slice(2, 4)}/${name}`, index];
  }
}

function* goFiles(base) {
  for (const [name, versions] of Object.entries(PLAIN)) {
    const module = `modules.example/${name}`;
    const manifest = `module ${module}\n`;
    yield [`${base}/${module}/@v/list`, versions.map((version) => `v${version}\n`).join("")];
    for (const version of versions) {
      const [url, folder] = [`${base}/${module}/@v/v${version}`, `${module}@v${version}`];
      yield [`${url}.info`, JSON.stringify({ Version: `v${version}` })];
      yield [`${url}.mod`, manifest];
      yield [`${url}.zip`, zip({ [`${folder}/go.mod`]: manifest, [`${folder}/a.go`]: `package ${name}\n` })];
    }
  }
}

export async function startRegistry() {
  const files = new Map();
  const server = createServer((request, response) => {
    const body = files.get(`${url}${request.url}`);
    const type = request.url.endsWith("/") ? "text/html" : "application/json";
    response.writeHead(body ? 200 : 404, { "content-type": type }).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}`;
  const kinds = { npm: npmFiles, pypi: pythonFiles, cargo: cargoFiles, go: goFiles };
  for (const [type, filesOf] of Object.entries(kinds)) {
    for (const side of ["origin", "mirror"])
      for (const [address, body] of filesOf(`${url}/${side}/${type}`)) files.set(address, body);
  }
  return {
    origin: `${url}/origin`,
    /** The sandbox hands commands the mirror. The origin is only reachable. */
    registries: [
      ...Object.keys(kinds).map((type) => ({ type, url: `${url}/mirror/${type}/` })),
      { url: `${url}/origin/` },
    ],
    [Symbol.asyncDispose]: () => server[Symbol.asyncDispose](),
  };
}
