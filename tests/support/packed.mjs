// Installs the package as its users do: from the packed tarball, into a project outside the checkout.

import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { root } from "./server.mjs";

const temporaryDirectories = [];
process.once("exit", () => {
  for (const directory of temporaryDirectories) rmSync(directory, { recursive: true, force: true });
});

/** Creates a directory with `files`, given as `{ path: content }`. It is removed when the process exits. */
export function createTemporaryDirectory(files = {}) {
  const directory = mkdtempSync(join(tmpdir(), "csv-preflight-test-"));
  temporaryDirectories.push(directory);
  writeFiles(directory, files);
  return directory;
}

export function writeFiles(directory, files) {
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, path)), { recursive: true });
    writeFileSync(join(directory, path), content);
  }
}

/** The environment without the variables that npm and the test runner set for child processes. */
export const cleanEnvironment = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(package|lifecycle|config_local)|NODE_TEST)/.test(name),
  ),
);

/** Runs `program` and returns its standard output. */
export function runInDirectory(directory, program, ...args) {
  return execFileSync(program, args, {
    cwd: directory,
    encoding: "utf8",
    env: cleanEnvironment,
    stdio: "pipe",
  });
}

let tarball;

/** Returns the path of a tarball of the current build. */
export function packTarball() {
  if (tarball) return tarball;
  const directory = createTemporaryDirectory();
  const stdout = runInDirectory(
    root,
    "npm",
    "pack",
    "--ignore-scripts",
    "--json",
    "--pack-destination",
    directory,
  );
  tarball = join(directory, Object.values(JSON.parse(stdout))[0].filename);
  return tarball;
}

/** Creates a project with `files`, and installs `packages` in it: by default the tarball. */
export function createProject(files = {}, packages = [packTarball()]) {
  const directory = createTemporaryDirectory({
    "package.json": '{ "private": true, "type": "module" }',
    ...files,
  });
  runInDirectory(directory, "npm", "install", "--no-audit", "--no-fund", "--prefer-offline", ...packages);
  return directory;
}
