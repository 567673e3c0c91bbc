// Peak memory as files grow. With `--sizes 5GB` it also checks counts and line numbers past 4 GiB.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createTextHandler } from "../../tests/support/server.mjs";
import { SHAPES } from "../data/shapes.mjs";
import { watchRenderers, withBrowser } from "../support/browser.mjs";
import { prepareJob } from "../support/feature.mjs";
import { runOnCommandLine, supportsCommandLine } from "../support/interfaces.mjs";
import { computeSpeed, formatNumber, formatSize, startTable } from "../support/markdown.mjs";
import { runChecked } from "../support/timing.mjs";

/** Keys take memory per row, and a file without a repeated row is slow to generate. */
const MAX_BYTES_WITH_KEYS = 1e9;

/** So few rows are invalid that the report still has room for the last, whose line is checked. */
const table = {
  ...SHAPES.mixed,
  invalidEvery: 100_000,
  lastLine: "0,oak lamp,AB-000001,Garden,1.50,1,true,2026-01-01,",
};

const CASES = [
  { label: "`validate`", verb: "validate", table },
  { label: "`convert` with `to`", verb: "convert", table },
  { label: "The same, to a stream that frees each chunk", verb: "convert", table, freesChunks: true },
  { label: "`read`", verb: "read", table },
  { label: "`infer`", verb: "infer", table },
  { label: "`keys`, an integer", verb: "validate", table: { ...table, isDistinct: true }, keys: ["id"] },
  {
    label: "`keys`, text and integer",
    verb: "validate",
    table: { ...table, isDistinct: true },
    keys: ["sku", "id"],
  },
];

/** Runs first in the worker. A WebAssembly memory never shrinks, so its last size is its peak. */
function watchMemories() {
  const { instantiate, Instance } = WebAssembly;
  globalThis.watchedMemories = [];
  const watch = (result) => {
    globalThis.watchedMemories.push((result.instance ?? result).exports.memory);
    return result;
  };
  WebAssembly.instantiate = (...args) => instantiate(...args).then(watch);
  WebAssembly.Instance = new Proxy(Instance, { construct: (_, args) => watch(new Instance(...args)) });
}

async function getWebAssemblyBytes(page) {
  const sizes = () => globalThis.watchedMemories.map(({ buffer }) => buffer.byteLength);
  const all = await Promise.all(page.workers().map((worker) => worker.evaluate(sizes)));
  return all.flat().reduce((sum, bytes) => sum + bytes, 0);
}

export function runInNewBrowser(settings, path, job, implementation = "ours") {
  const worker = readFileSync(join(settings.dist, "assets/worker.js"), "utf8");
  const routes = {
    "/ours/assets/worker.js": createTextHandler(`(${watchMemories})();${worker}`, "text/javascript"),
  };
  async function work({ browser, page, measure }) {
    await page.waitForTimeout(500);
    const growth = await watchRenderers(browser);
    const result = await measure(implementation, path, { ...job, isStreamed: job.verb === "convert" });
    return {
      ...result,
      growth: growth(),
      webAssembly: implementation === "ours" && (await getWebAssemblyBytes(page)),
    };
  }
  return withBrowser(settings, work, routes);
}

export default async function measureMemory(settings) {
  const { verbs, interfaces, sizes = [50e6, 500e6] } = settings;
  const printRow = startTable(
    "Memory",
    "Peak MB during a new browser's first call. WebAssembly is all the worker's memories. Renderer is what the\n" +
      "process of the page and worker grew by, garbage included. Command line is Node's whole process.\n" +
      "Each run's counts, and the line of the error in its last row, are checked.",
    ["Call", "File", "Rows", "MB/s", "WebAssembly", "Renderer", "Command line", "Bytes per key"],
    2,
  );
  const formatMegabytes = (bytes) => formatNumber(bytes && bytes / 1e6);

  for (const bytes of sizes) {
    let withoutKeys;
    for (const { keys, freesChunks, ...feature } of CASES.filter(({ verb }) => verbs.includes(verb))) {
      if (keys && bytes > MAX_BYTES_WITH_KEYS) continue;
      const { path, job, expected } = prepareJob({ ...feature, options: { keys } }, bytes);
      job.freesChunks = freesChunks;
      if (job.options.schema) expected.lastLine = expected.records + 1;
      const run = (interfaceName, measure) =>
        runChecked({
          name: `${interfaceName} memory, ${feature.label}, ${formatSize(bytes)}`,
          measure: () => measure(settings, path, job),
          expected,
        });
      const {
        milliseconds = Number.NaN,
        webAssembly,
        growth,
      } = (await run("Browser", runInNewBrowser)) ?? {};
      const command =
        interfaces.includes("cli") && supportsCommandLine(job) && !freesChunks
          ? await run("Command line", runOnCommandLine)
          : undefined;
      withoutKeys ??= webAssembly;
      printRow(
        feature.label,
        formatSize(bytes),
        formatNumber(expected.records),
        formatNumber(computeSpeed(bytes, milliseconds)),
        ...[webAssembly, growth, command?.peakBytes].map(formatMegabytes),
        keys ? formatNumber((webAssembly - withoutKeys) / expected.records) : "–",
      );
    }
  }
}
