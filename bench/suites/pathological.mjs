// Time must grow no faster than the file, whatever is in it.

import { PATHOLOGICAL_FILES } from "../data/pathological.mjs";
import { withBrowser } from "../support/browser.mjs";
import { prepareJob } from "../support/feature.mjs";
import { computeSpeed, formatNumber, formatRatio, formatSize, startTable } from "../support/markdown.mjs";
import { runInterleaved } from "../support/timing.mjs";

export default function timePathologicalFiles(settings) {
  const { seconds, timeout, sizes = [10e6, 100e6], rounds = 3 } = settings;
  const printRow = startTable(
    "Pathological files",
    "MB/s of `validate` in Chromium. Growth is the change in time per byte from the first size to the last:\n" +
      "1 for linear time, and 10 for quadratic time on a file ten times as large.",
    ["File", ...sizes.map(formatSize), "Growth"],
  );

  return withBrowser(settings, async ({ measure }) => {
    for (const { allowedErrorCode, isUncounted, ...feature } of settings.cases.map(
      (name) => PATHOLOGICAL_FILES[name],
    )) {
      const speeds = [];
      for (const targetBytes of sizes) {
        if (targetBytes / 1e6 / speeds.findLast(Boolean) > timeout) break;
        const { path, job, expected, bytes } = prepareJob(feature, targetBytes);
        const benchmark = {
          name: `${feature.label}, ${formatSize(targetBytes)}`,
          // A question is a correct result for such a file.
          measure: async () => ({
            ...(await measure("ours", path, { ...job, allowedErrorCode })),
            question: undefined,
          }),
          expected: isUncounted ? {} : { records: expected.records },
        };
        speeds.push(
          computeSpeed(bytes, ...(await runInterleaved([benchmark], { rounds, seconds: seconds / 2 }))),
        );
      }
      const growth = speeds.length > 1 ? speeds[0] / speeds.at(-1) : undefined;
      const cells = sizes.map((_, index) => formatNumber(speeds[index]));
      printRow(feature.label, ...cells, formatRatio(growth));
    }
  });
}
