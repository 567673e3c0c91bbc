// Validating an xlsx file, against other libraries that only parse it.

import { statSync } from "node:fs";
import { createWorkbookFile } from "../data/workbook.mjs";
import { withBrowser } from "../support/browser.mjs";
import { formatNumber, formatSize, startTable } from "../support/markdown.mjs";
import { runChecked, runInterleaved } from "../support/timing.mjs";
import { runInNewBrowser } from "./memory.mjs";
import { traceLongestTask } from "./tasks.mjs";

const ROW_COUNT = 200_000;
/** Memory is measured at these sizes too, to show how it grows. */
const OTHER_ROW_COUNTS = [50_000, 800_000];
const PEERS = { sheetjs: "SheetJS, dense", hucre: "hucre", readExcelFile: "read-excel-file" };

const formatMegabytes = (bytes) => formatNumber(bytes && bytes / 1e6);

function createBenchmark(implementation, rowCount) {
  const { path, schema, counts } = createWorkbookFile(rowCount);
  const label =
    PEERS[implementation] ?? `csv-preflight${implementation === "ours" ? "" : " (baseline)"}, \`validate\``;
  return {
    name: `Workbook, ${label}`,
    label,
    implementation,
    path,
    job: { verb: "validate", options: { schema } },
    expected: counts,
  };
}

function measureMemory(settings, { name, implementation, path, job, expected }) {
  return runChecked({ name, expected, measure: () => runInNewBrowser(settings, path, job, implementation) });
}

export default async function timeWorkbook(settings) {
  const { rounds = 3, baseline, implementations } = settings;
  const peers = implementations.includes("duckdb") ? Object.keys(PEERS) : [];
  const benchmarks = ["ours", ...(baseline ? ["baseline"] : []), ...peers].map((it) =>
    createBenchmark(it, ROW_COUNT),
  );
  const printRow = startTable(
    "Workbooks",
    `An xlsx file of ${formatSize(statSync(benchmarks[0].path).size)} with ${formatNumber(ROW_COUNT)} rows of mixed types. The peers only parse it,\n` +
      "called from the page. Renderer is what the process grew by during a new browser's first call.",
    ["Reader", "Milliseconds", "Times as long", "Longest task, ms", "Renderer, MB"],
    1,
  );
  const { times, tasks } = await withBrowser(settings, async (session) => {
    const runs = benchmarks.map((it) => ({
      ...it,
      measure: () => session.measure(it.implementation, it.path, it.job),
    }));
    const results = { times: await runInterleaved(runs, { rounds }), tasks: [] };
    for (const run of runs) results.tasks.push((await traceLongestTask(session, run)).clock);
    return results;
  });
  for (const [index, benchmark] of benchmarks.entries()) {
    const { growth } = (await measureMemory(settings, benchmark)) ?? {};
    printRow(
      benchmark.label,
      ...[times[index], times[index] / times[0], tasks[index]].map((it) => formatNumber(it)),
      formatMegabytes(growth),
    );
  }

  const printMemoryRow = startTable(
    "Workbooks: memory",
    "Peak MB of all WebAssembly memories during `validate`.",
    ["Rows", "File, MB", "WebAssembly, MB"],
    0,
  );
  for (const rowCount of [ROW_COUNT, ...OTHER_ROW_COUNTS].sort((first, second) => first - second)) {
    const benchmark = createBenchmark("ours", rowCount);
    const { webAssembly } = (await measureMemory(settings, benchmark)) ?? {};
    printMemoryRow(
      formatNumber(rowCount),
      formatMegabytes(statSync(benchmark.path).size),
      formatMegabytes(webAssembly),
    );
  }
}
