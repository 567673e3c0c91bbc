// Latency on a small file, of a warm call and of a new browser's first call.

import { withBrowser } from "../support/browser.mjs";
import { prepareJob } from "../support/feature.mjs";
import { formatNumber, formatRatio, formatSize, startTable } from "../support/markdown.mjs";
import { runInterleaved } from "../support/timing.mjs";

const BYTES = 10e3;

export default async function timeSmallFiles(settings) {
  const { verbs, implementations, rounds } = settings;
  const printRow = startTable(
    "Small files",
    `Median milliseconds in Chromium on ${formatSize(BYTES)} of mixed types. A cold call is a new browser's first: it\n` +
      "includes fetching the library from this machine, compiling it and starting its worker.",
    ["Call", "csv-preflight", "DuckDB-Wasm", "Speedup"],
  );

  function compare(verb, measure, rounds) {
    const { path, job, expected } = prepareJob({ verb }, BYTES);
    const names = ["ours", ...(implementations.includes("duckdb") && verb !== "read" ? ["duckdb"] : [])];
    const createBenchmark = (name) => ({
      name: `${name}, ${verb}, ${formatSize(BYTES)}`,
      measure: () => measure(name, path, job),
      expected,
    });
    return runInterleaved(names.map(createBenchmark), { rounds });
  }

  await withBrowser(settings, async ({ measure }) => {
    for (const verb of verbs) {
      const [ours, duckdb] = await compare(verb, measure, rounds ?? 31);
      printRow(`Warm \`${verb}\``, formatNumber(ours), formatNumber(duckdb), formatRatio(duckdb / ours));
    }
  });

  const measureCold = (...args) =>
    withBrowser(settings, async ({ page, measure }) => {
      // The browser's start-up continues for a while after its first page is shown.
      await page.waitForTimeout(500);
      return measure(...args);
    });
  const [ours, duckdb] = await compare("validate", measureCold, rounds ?? 3);
  printRow("Cold `validate`", formatNumber(ours), formatNumber(duckdb), formatRatio(duckdb / ours));
}
