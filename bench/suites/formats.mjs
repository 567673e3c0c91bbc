// The columnar output formats: Arrow against DuckDB-Wasm, and Parquet against our own CSV output.

import { createTableFile } from "../data/files.mjs";
import { SHAPES } from "../data/shapes.mjs";
import { withBrowser } from "../support/browser.mjs";
import { computeSpeed, formatNumber, formatRatio, formatSize, startTable } from "../support/markdown.mjs";
import { createJob, getExpectedCounts, runInterleaved } from "../support/timing.mjs";

export default async function compareFormats(settings) {
  const { shapes, implementations, sizes: [bytes] = [30e6], rounds = 5 } = settings;
  const printRow = startTable(
    "Parquet and Arrow output",
    `MB/s of input in Chromium on a ${formatSize(bytes)} \`File\` on disk: the median of up to ${rounds} interleaved rounds.\n` +
      "DuckDB-Wasm returns the accepted rows of `read_csv` as an Arrow table. csv-preflight returns a Blob.",
    [
      "File",
      "Arrow",
      "DuckDB-Wasm to Arrow",
      "Arrow to DuckDB-Wasm",
      "CSV",
      "Parquet",
      "Time of Parquet to CSV",
    ],
  );

  for (const shape of shapes.map((name) => SHAPES[name])) {
    await withBrowser(settings, async ({ measure }) => {
      const file = createTableFile(shape, bytes);
      const runs = ["arrow", "csv", "parquet"].map((format) => ["ours", format]);
      // Its only legacy encoding is Latin-1, which rejects the euro sign of Windows-1252.
      if (implementations.includes("duckdb") && !shape.encoding) runs.push(["duckdb", "arrow"]);
      const benchmarks = runs.map(([implementation, format]) => {
        const job = createJob("convert", file, { format });
        return {
          name: `${implementation}, ${format}, ${shape.label}`,
          measure: (round) => measure(implementation, file.path, job, round === 0),
          expected: getExpectedCounts(job, file),
        };
      });
      const times = await runInterleaved(benchmarks, { rounds, seconds: settings.seconds });
      const [arrow, csv, parquet, duckdb] = times.map((time) => computeSpeed(file.bytes, time));
      printRow(
        shape.label,
        ...[formatNumber(arrow), formatNumber(duckdb), formatRatio(arrow / duckdb)],
        ...[formatNumber(csv), formatNumber(parquet), formatRatio(csv / parquet)],
      );
    });
  }
}
