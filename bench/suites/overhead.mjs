// The time that each feature adds to the same job without it.

import { FEATURES } from "../data/features.mjs";
import { withBrowser } from "../support/browser.mjs";
import { prepareJob, withoutFeature } from "../support/feature.mjs";
import { computeSpeed, formatNumber, formatRatio, formatSize, startTable } from "../support/markdown.mjs";
import { runInterleaved } from "../support/timing.mjs";

export default function measureOverhead(settings) {
  const { features, seconds, sizes: [bytes] = [30e6], rounds = 7 } = settings;
  const printRow = startTable(
    "Feature overhead",
    `MB/s of plain text in Chromium on ${formatSize(bytes)}, with and without the feature, interleaved. For an archive,\n` +
      '"without" is the time of `DecompressionStream` alone on the gzip file plus that of validating the plain one.',
    ["Feature", "With", "Without", "Time"],
  );

  return withBrowser(settings, async ({ measure }) => {
    for (const feature of features.map((name) => FEATURES[name]).filter(withoutFeature)) {
      const { label, packing } = feature;
      const runs = [prepareJob(feature, bytes), prepareJob(withoutFeature(feature), bytes)];
      const benchmarks = runs.map(({ path, job, expected }, index) => ({
        name: `${index ? "Without " : ""}${label}`,
        measure: () => measure("ours", path, job),
        expected,
      }));
      if (packing && packing !== "age") {
        const { path, bytes: unpacked } = prepareJob({ packing: "gz" }, bytes);
        benchmarks.push({
          name: "Unpacking",
          measure: () => measure("gunzip", path),
          expected: { bytes: unpacked },
        });
      }
      const [time, plain, unpacking = 0] = await runInterleaved(benchmarks, { rounds, seconds });
      const speeds = [computeSpeed(runs[0].bytes, time), computeSpeed(runs[1].bytes, plain + unpacking)];
      const timeRatio = speeds[1] / speeds[0];
      printRow(label, ...speeds.map((it) => formatNumber(it)), formatRatio(timeRatio));
    }
  });
}
