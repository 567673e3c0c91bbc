// Installs the package and the peers, and describes the environment of the measurements.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { cpus, totalmem, type } from "node:os";
import { join } from "node:path";
import { setUpPackages } from "../../scripts/lib/setup.mjs";
import { captureOutput, exitWithError, hashFiles, root, runCommand } from "../../scripts/lib/shell.mjs";
import { findChromium } from "../../scripts/lib/test-programs.mjs";

const readVersion = (directory) => JSON.parse(readFileSync(join(directory, "package.json"), "utf8")).version;

export function setUpPeers() {
  setUpPackages();
  const stampPath = join(root, "bench/node_modules/.installed");
  const expectedHash = hashFiles(["bench/package-lock.json"]);
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === expectedHash) return;
  runCommand("npm", ["ci", "--prefix", "bench", "--ignore-scripts", "--no-audit", "--no-fund"]);
  writeFileSync(stampPath, expectedHash);
}

/** The `dist` directory of the package, newly built and installed from its tarball. */
export async function installPacked() {
  runCommand(process.execPath, ["scripts/build.mjs"]);
  const { createProject } = await import("../../tests/support/packed.mjs");
  return join(createProject(), "node_modules/csv-preflight/dist");
}

export function describeEnvironment(isPacked) {
  const chromium =
    findChromium() ?? exitWithError("The benchmark needs Chromium. Install it, or set CHROMIUM to its path.");
  const readPeerVersion = (name) => readVersion(join(root, "bench/node_modules", name));
  const memory = Math.round(totalmem() / 2 ** 30);
  return [
    `${new Date().toISOString().slice(0, 10)}: ${cpus().length} cores of ${cpus()[0].model}, ${memory} GiB, ${type()}.`,
    `Chromium ${captureOutput(chromium, ["--version"]).match(/[\d.]{5,}/)}, Node ${process.versions.node}.`,
    `csv-preflight ${readVersion(root)} (${isPacked ? "packed" : "current dist/"}),`,
    `DuckDB-Wasm ${readPeerVersion("@duckdb/duckdb-wasm")}, uDSV ${readPeerVersion("udsv")},`,
    `PapaParse ${readPeerVersion("papaparse")}, Zod ${readPeerVersion("zod")}.`,
  ].join("\n");
}
