// The row count, duration and speed of the last check.

import { getById } from "./dom.js";
import { formatNumber } from "./format.js";

/** Below this size a check's duration is mostly start-up, which says nothing about throughput. */
const MIN_MEASURABLE_BYTES = 1_000_000;

/** Hides the figures unless there is a `report` with rows. */
export function renderFigures(source, { report, milliseconds } = {}) {
  getById("result").hidden = !report?.counts.records;
  if (!report) return;
  const byteCount = source.reduce((sum, file) => sum + file.size, 0);
  getById("figure-rows").textContent = formatNumber(report.counts.records);
  getById("figure-time").textContent =
    milliseconds < 1000 ? `${formatNumber(milliseconds)} ms` : `${formatNumber(milliseconds / 1000, 2)} s`;
  getById("figure-speed").textContent = `${formatNumber(byteCount / milliseconds / 1000)} MB/s`;
  getById("speed").hidden = byteCount < MIN_MEASURABLE_BYTES;
}
