// A small plot of one column's values. Every label is a value as the engine wrote it, never a rounded one.

import { max, sort } from "d3-array";
import { scaleLinear } from "d3-scale";
import { createElement } from "./dom.js";
import { formatCount, formatNumber } from "./format.js";
import { computeBins, isOrderedType } from "./histogram.js";

const MAX_LISTED_VALUES = 4;
const MAX_LABEL_LENGTH = 100;

/** `texts` holds the column's values, and `countsByText` the frequency of each. */
export function createPlot(type, texts, countsByText) {
  const bins = isOrderedType(type) ? computeBins(type, texts) : [];
  if (bins.length > 0) return createHistogram(bins, type === "datetime" ? formatDateTime : String);
  // Where almost no value repeats, the distribution of lengths says more than the most frequent values.
  const lengths = texts.map((text) => String([...text].length));
  if (countsByText.size > 0.9 * texts.length && new Set(lengths).size > MAX_LISTED_VALUES) {
    return createHistogram(computeBins("integer", lengths), (length) =>
      formatCount(Number(length), "character"),
    );
  }
  return createFrequencyList(countsByText);
}

/** The space lets the label wrap between date and time. */
function formatDateTime(text) {
  return text.replace("T", " ").replace(/Z$/, "\u00a0UTC");
}

function createPercentScale(counts) {
  return scaleLinear([0, max(counts)], [0, 100]);
}

function createHistogram(bins, formatValue) {
  const formatRange = (...texts) => [...new Set(texts.map(formatValue))];
  const toPercent = createPercentScale(bins.map(({ count }) => count));
  const bars = bins.map(({ count, min, max }) =>
    createElement("span", {
      title: count > 0 ? `${formatRange(min, max).join(" to ")}: ${formatCount(count, "row")}` : "",
      // The minimum height keeps a rare value visible beside a tall bar.
      style: `height: ${toPercent(count)}%; min-height: ${count > 0 ? 2 : 0}px`,
    }),
  );
  const labels = formatRange(bins[0].min, bins.at(-1).max);
  const ariaLabel = `Histogram of ${labels.join(" to ")}`;
  return createElement(
    "div",
    { className: "plot" },
    createElement("div", { className: "bars", role: "img", ariaLabel }, ...bars),
    createElement("div", { className: "axis" }, ...labels.map((label) => createElement("span", {}, label))),
  );
}

function createFrequencyList(countsByText) {
  const entries = sort(countsByText, ([, count]) => -count).slice(0, MAX_LISTED_VALUES);
  const toPercent = createPercentScale(countsByText.values());
  const items = entries.map(([text, count]) =>
    createElement(
      "li",
      { style: `--share: ${toPercent(count)}%` },
      createElement("span", {}, text.slice(0, MAX_LABEL_LENGTH)),
      formatNumber(count),
    ),
  );
  return createElement("ul", { className: "plot shares" }, ...items);
}
