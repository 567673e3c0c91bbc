// Every feature through every interface, at several sizes.

import { FEATURES } from "../data/features.mjs";
import { withBrowser } from "../support/browser.mjs";
import { prepareJob } from "../support/feature.mjs";
import { runInNode, runOnCommandLine, supportsCommandLine } from "../support/interfaces.mjs";
import { computeSpeed, formatNumber, formatRatio, formatSize, startTable } from "../support/markdown.mjs";
import { runInterleaved } from "../support/timing.mjs";

/** Below this a call's fixed cost dominates, so its time is shown instead of its speed. */
const SMALL_FILE_BYTES = 1e6;
/** Above this one run is long enough to be reliable, and the smaller sizes have warmed it up. */
const LARGE_FILE_BYTES = 100e6;
const SIZES = [10e3, 30e6, 300e6];

const createPageRunner = (implementation) => (context, path, job) =>
  context.measure(implementation, path, job);

const INTERFACES = {
  browser: { label: "Browser", run: createPageRunner("ours") },
  node: { label: "Node", run: runInNode },
  cli: { label: "Command line", run: runOnCommandLine, supports: supportsCommandLine },
  element: {
    label: "Element",
    run: createPageRunner("element"),
    supports: ({ verb = "convert" }) => verb === "convert",
  },
};

/** The table's columns, small sizes first. Unless sizes are given, only the browser gets the largest. */
function listColumns({ interfaces, sizes }) {
  return interfaces.flatMap((name) => {
    const interfaceSizes =
      sizes?.toSorted((a, b) => a - b) ??
      SIZES.filter((bytes) => bytes < LARGE_FILE_BYTES || name === "browser");
    return interfaceSizes.map((bytes, sizeIndex) => ({
      ...INTERFACES[name],
      bytes,
      followsLarge: interfaceSizes[sizeIndex - 1] >= SMALL_FILE_BYTES,
    }));
  });
}

/** The milliseconds for each column. */
async function timeRow(context, feature, columns) {
  const times = [];
  for (const [index, { label, run, supports, bytes, followsLarge }] of columns.entries()) {
    const estimatedTime = followsLarge ? (times[index - 1] * bytes) / columns[index - 1].bytes : 0;
    if (supports?.(feature) === false || !(estimatedTime <= context.timeout * 1000)) continue;
    const { path, job, expected } = prepareJob(feature, bytes);
    const name = `${label}, ${feature.label}, ${formatSize(bytes)}`;
    const rounds = context.rounds ?? (bytes < SMALL_FILE_BYTES ? 15 : bytes < LARGE_FILE_BYTES ? 3 : 0);
    const seconds = context.seconds / (bytes < SMALL_FILE_BYTES ? 10 : 5);
    [times[index]] = await runInterleaved([{ name, measure: () => run(context, path, job), expected }], {
      rounds,
      seconds,
    });
  }
  return times;
}

export default function timeFeatures(settings) {
  const columns = listColumns(settings);
  const printRow = startTable(
    "Features and interfaces",
    "Milliseconds per call on a small file, and MB/s of plain text on a large one. The command line's time includes\n" +
      "starting Node and writing to disk; the others are warm. The element always converts. Growth is the worst\n" +
      `change in time per byte between large sizes. A run that would take over ${settings.timeout} s is skipped.`,
    ["Feature", ...columns.map(({ label, bytes }) => `${label} ${formatSize(bytes)}`), "Growth"],
  );

  return withBrowser(settings, async (browser) => {
    for (const feature of settings.features.map((name) => FEATURES[name])) {
      const times = await timeRow({ ...settings, ...browser }, feature, columns);
      const speeds = columns.map(({ bytes }, index) => computeSpeed(bytes, times[index]));
      const growths = columns.map(
        ({ followsLarge }, index) => followsLarge && speeds[index - 1] / speeds[index],
      );
      const cells = columns.map(({ bytes }, index) =>
        bytes < SMALL_FILE_BYTES ? formatNumber(times[index], " ms") : formatNumber(speeds[index]),
      );
      printRow(feature.label, ...cells, formatRatio(Math.max(...growths.filter(Number.isFinite))));
    }
  });
}
