// The package as npm and TypeScript see it.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  cleanEnvironment,
  createProject,
  createTemporaryDirectory,
  packTarball,
  runInDirectory,
} from "../support/packed.mjs";
import { root } from "../support/server.mjs";
import { INVALID_CSV } from "../support/tables.mjs";

function assertPasses(tool, ...args) {
  try {
    runInDirectory(root, "npx", "--no", "--", tool, ...args);
  } catch (error) {
    assert.fail(error.stdout || error);
  }
}

test("publint passes", () => assertPasses("publint", "--strict", packTarball()));

test("are-the-types-wrong passes", () => assertPasses("attw", packTarball(), "--profile", "esm-only"));

test("rows follow a literal schema, in a strict project that checks libraries too", () => {
  const project = createProject({ "types.ts": readFileSync(new URL("types.ts", import.meta.url)) });
  const flags = "--ignoreConfig --noEmit --strict --target es2022 --module nodenext".split(" ");
  assertPasses("tsc", ...flags, "--types", "", join(project, "types.ts"));
});

test("installing the tarball prints no warning", () => {
  const cwd = createTemporaryDirectory({ "package.json": '{ "private": true }' });
  const args = ["install", "--no-audit", "--no-fund", "--prefer-offline", "--loglevel=warn", packTarball()];
  const { status, stderr } = spawnSync("npm", args, { cwd, env: cleanEnvironment, encoding: "utf8" });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
});

test("an install from git builds the package, which then works", () => {
  const project = createProject({ "products.csv": INVALID_CSV }, [`git+${pathToFileURL(root)}`]);
  const script = `import { convert } from "csv-preflight";
    import { paths } from "csv-preflight/node";
    process.stdout.write(await (await convert(paths("*.csv"))).blob.text())`;
  assert.equal(runInDirectory(project, process.execPath, "--input-type=module", "-e", script), INVALID_CSV);
});
