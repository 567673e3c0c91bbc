// Each verb on each shape of file, compared with the peers and with only reading the file.

import { createTableFile } from "../data/files.mjs";
import { SHAPES } from "../data/shapes.mjs";
import { withBrowser } from "../support/browser.mjs";
import { computeSpeed, formatNumber, formatRatio, formatSize, startTable } from "../support/markdown.mjs";
import { createJob, getExpectedCounts, runInterleaved } from "../support/timing.mjs";

const PEERS = {
  // Its only legacy encoding is Latin-1, which rejects the euro sign of Windows-1252.
  duckdb: { label: "DuckDB-Wasm", supports: (verb, shape) => verb !== "read" && !shape.encoding },
  udsv: { label: "uDSV + checks", supports: (verb) => verb !== "infer" },
  // The page has crashed in runs that gave it 2,000 columns, on which it is the slowest by far.
  papaparse: {
    label: "PapaParse + Zod",
    supports: (verb, shape) => verb !== "infer" && shape !== SHAPES.wide,
  },
};

function formatSpeedup(speeds) {
  const fastest = Math.max(...Object.keys(PEERS).map((name) => speeds[name] || 0));
  return formatRatio(speeds.ours / fastest);
}

export default async function comparePeers(settings) {
  const { shapes, verbs, implementations, baseline, sizes: [bytes] = [30e6], rounds = 5 } = settings;
  const labels = {
    ours: "csv-preflight",
    ...(baseline && { baseline: "Baseline" }),
    ...Object.fromEntries(Object.entries(PEERS).map(([name, { label }]) => [name, label])),
    drain: "Drain",
    copy: "Copy",
  };
  const shown = Object.keys(labels).filter((name) => name === "baseline" || implementations.includes(name));
  const hasPeers = shown.includes("ours") && shown.some((name) => name in PEERS);
  const printRow = startTable(
    "Comparison with the peers",
    `MB/s in Chromium on a ${formatSize(bytes)} \`File\` on disk: the median of up to ${rounds} interleaved rounds.\n` +
      '"Drain" reads `file.stream()` in a worker and does nothing else. "Copy" also stores it in a Blob.',
    ["Verb", "File", ...shown.map((name) => labels[name]), ...(hasPeers ? ["To fastest peer"] : [])],
    2,
  );

  // Each file gets a new browser, so that leftover memory does not affect the next file.
  for (const shape of shapes.map((name) => SHAPES[name])) {
    await withBrowser(settings, async ({ measure }) => {
      for (const verb of verbs) {
        const file = createTableFile(shape, bytes);
        const job = createJob(verb, file);
        const names = shown.filter(
          (name) => PEERS[name]?.supports(verb, shape) ?? (name !== "copy" || verb === "convert"),
        );
        const benchmarks = names.map((name) => ({
          name: `${labels[name]}, ${verb}, ${shape.label}`,
          measure: (round) => measure(name, file.path, job, round === 0),
          expected: { ...getExpectedCounts(job, file), bytes: file.bytes },
        }));
        const times = await runInterleaved(benchmarks, { rounds, seconds: settings.seconds });
        const speeds = Object.fromEntries(
          names.map((name, index) => [name, computeSpeed(file.bytes, times[index])]),
        );
        printRow(
          verb,
          shape.label,
          ...shown.map((name) => formatNumber(speeds[name])),
          ...(hasPeers ? [formatSpeedup(speeds)] : []),
        );
      }
    });
  }
}
