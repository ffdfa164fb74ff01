import { expect, test } from "vitest";
import { serviceOfImage, whyUnavailable } from "../src/toolchains/index.ts";
import type { ToolName } from "../src/toolchains/types.ts";
import { pickVersion } from "../src/toolchains/versions.ts";

const OFFERED = {
  node: ["20.9.0", "22.9.0", "22.13.0", "22.17.0", "25.2.1"],
  python: ["3.9.2", "3.10.4", "3.12.1", "3.13.0rc1"],
  go: ["1.23.7", "1.24.1", "1.24.13"],
  java: ["8.0.472", "17.0.5.8", "21.0.1"],
};

test.each([
  ["node", "22.x", "22.17.0"],
  ["node", "v22.14.0", "22.17.0"],
  ["node", "lts/iron", "20.9.0"],
  ["node", "latest", "25.2.1"],
  ["node", "23", undefined],
  ["python", "3.x", "3.12.1"],
  ["python", ">=3.9, <3.11", "3.10.4"],
  ["python", "3.11", undefined],
  ["go", "oldstable", "1.23.7"],
  ["go", "1.24.0", "1.24.1"],
  ["java", "1.8", "8.0.472"],
])("%s %s is %s", (tool, wanted, picked) => {
  expect(pickVersion(tool as ToolName, wanted, OFFERED[tool])).toBe(picked);
});

test.each(["nightly", "3.13t", "pypy-3.11", "--prefix=/", "file:../a"])("%s is refused", (wanted) => {
  expect(whyUnavailable("python", wanted)).toContain("not a numbered release");
});

test("only the official images are stood in for", () => {
  const images = ["postgres:16.2-alpine", "redis", "postgis/postgis:16", "acme/redis:7"];
  expect(images.map(serviceOfImage)).toEqual([
    { tool: "postgres", version: "16.2" },
    { tool: "redis", version: "" },
    undefined,
    undefined,
  ]);
});
