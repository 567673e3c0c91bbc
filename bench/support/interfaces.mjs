// Node and the command line, timed as the browser is: `(path, job)` returns `milliseconds` and counts.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import { createTemporaryDirectory } from "../../tests/support/packed.mjs";
import { callLibrary, summarizeReport } from "./call.mjs";

export async function runInNode({ dist }, path, job) {
  const load = (entry) => import(pathToFileURL(join(dist, `node/${entry}.js`)));
  const [library, { paths }] = await Promise.all([load("index"), load("node")]);
  const start = performance.now();
  const { blob, ...counts } = await callLibrary(library, paths(path), job);
  return { milliseconds: performance.now() - start, ...counts };
}

/** The command line has no `read`, and can't take the app's functions. */
export const supportsCommandLine = ({ verb, hook }) => verb !== "read" && !hook;

const REPORT_MEMORY_SCRIPT = `data:text/javascript,
  import { writeSync } from "node:fs";
  process.once("exit", () => writeSync(3, String(process.resourceUsage().maxRSS * 1024)));`;

let temporaryDirectory;

/** The time includes Node's start, and writing the output to disk. It also returns the process's `peakBytes`. */
export async function runOnCommandLine({ dist }, path, { verb, options }) {
  temporaryDirectory ??= createTemporaryDirectory();
  const [settings, output] = ["settings.json", "output"].map((name) => join(temporaryDirectory, name));
  writeFileSync(settings, JSON.stringify(options));
  const args = [verb, path, "--settings", settings, "--json", ...(verb === "convert" ? ["-o", output] : [])];
  const start = performance.now();
  const child = spawn(
    process.execPath,
    ["--import", REPORT_MEMORY_SCRIPT, join(dist, "node/cli.js"), ...args],
    {
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    },
  );
  const [report, stderr, peak] = await Promise.all([...child.stdio.slice(1).map(text), once(child, "close")]);
  const milliseconds = performance.now() - start;
  rmSync(output, { force: true });
  if (child.exitCode !== 0 && child.exitCode !== 1)
    throw new Error(stderr || `terminated by ${child.signalCode}`);
  return { milliseconds, peakBytes: Number(peak), ...summarizeReport(JSON.parse(report)) };
}
