// The labels and bins of the column cards' histograms.

import assert from "node:assert/strict";
import { test } from "node:test";
import { computeBins } from "../../www/scripts/histogram.js";
import { setUpDemo } from "./demo-page.mjs";

const openDemo = setUpDemo();

const generateTexts = (length, generate) => Array.from({ length }, (_, index) => String(generate(index)));
const formatDate = (...parts) => new Date(Date.UTC(...parts)).toISOString().slice(0, 10);

test("evenly spaced values fill every bin but the last equally", () => {
  const series = [
    ["integer", (index) => 2 * index],
    ["integer", (index) => 7 * index - 100],
    ["integer", (index) => 9_007_199_254_740_993n + BigInt(index)],
    ["number", (index) => (index / 1000).toFixed(3)],
    ["number", (index) => index * 0.25 - 3],
    ["number", (index) => `${index + 1}e-12`],
    ["year", (index) => 1900 + 4 * index],
    ["date", (index) => formatDate(2026, 0, 1 + index)],
    ["date", (index) => formatDate(2026, 0, 1 + 7 * index)],
    ["date", (index) => formatDate(2000, index, 1)],
    ["date", (index) => formatDate(2000, index + 1, 0)],
    ["yearmonth", (index) => formatDate(2000, index, 1).slice(0, 7)],
    ["datetime", (index) => new Date(Date.UTC(2026, 2, 28, index)).toISOString().slice(0, 19)],
    ["time", (index) => new Date(index * 300_000).toISOString().slice(11, 19)],
  ];
  for (const [type, generate] of series) {
    for (let length = 1; length <= 130; length++) {
      const texts = generateTexts(length, generate);
      const bins = computeBins(type, texts.toReversed());
      const counts = bins.map(({ count }) => count);
      const [width] = counts;
      const expected = Array.from({ length: Math.ceil(length / width) }, (_, index) =>
        Math.min(width, length - index * width),
      );
      const label = `${length} values of ${generate}`;
      assert.deepEqual(counts, expected, label);
      assert.ok(counts.length <= 20 && counts.length >= Math.min(length, 7), label);
      assert.deepEqual([bins[0].min, bins.at(-1).max], [texts[0], texts.at(-1)], label);
    }
  }
});

test("gaps stay empty, and non-finite values are left out", () => {
  const getCounts = (texts) => computeBins("number", texts).map(({ count }) => count);
  assert.deepEqual(getCounts(["0.1", "0.10", "0.2", "0.5"]), [2, 1, 0, 0, 1]);
  assert.deepEqual(getCounts(["NaN", "INF", "-INF", "5", "0e99999999999"]), [1]);
  assert.deepEqual(getCounts(["NaN"]), []);
  assert.deepEqual(getCounts(["-1e308", "1e308", "0"]), [1, 1, 1]);
});

const COLUMNS = {
  small: ["0.002", "0.001", "0.004", "0.003"],
  year: ["2020", "2019", "2022", "2021"],
  precise: [
    "1.00000000000000000002",
    "1.00000000000000000001",
    "1.00000000000000000004",
    "1.00000000000000000003",
  ],
  day: ["2026-01-02", "2026-01-01", "2026-01-04", "2026-01-03"],
  local: ["2026-01-02T00:30:00", "2026-01-01T00:30:00", "2026-01-04T23:30:00", "2026-01-03T00:30:00"],
};

for (const timezoneId of ["Pacific/Kiritimati", "America/Los_Angeles"]) {
  test(`axis labels are the smallest and largest values, in ${timezoneId}`, async (t) => {
    const demo = await openDemo(t, { timezoneId, locale: "de-DE" });
    const rows = generateTexts(4, (index) => Object.values(COLUMNS).map((values) => values[index]));
    await demo.chooseFile(`${Object.keys(COLUMNS)}\n${rows.join("\n")}\n`);
    for (const [name, [, min, max]] of Object.entries(COLUMNS)) {
      const axis = demo.getCard(name).locator(".axis");
      await axis.waitFor();
      const expected = [min, max].map((text) => text.replace("T", " "));
      assert.deepEqual(await axis.locator("span").allTextContents(), expected);
    }
  });
}

test("even integers are drawn as bars of equal height", async (t) => {
  const demo = await openDemo(t);
  await demo.chooseFile(`id,even\n${generateTexts(40, (index) => `a${index},${2 * index}`).join("\n")}\n`);
  const histogram = demo.getCard("even").getByRole("img", { name: "Histogram of 0 to 78" });
  const bars = await histogram.evaluate(({ children }) =>
    [...children].map((bar) => ({ title: bar.title, height: bar.getBoundingClientRect().height })),
  );
  assert.ok(bars[0].height > 0);
  assert.deepEqual(
    bars,
    Array.from({ length: 20 }, (_, index) => ({
      title: `${4 * index} to ${4 * index + 2}: 2 rows`,
      height: bars[0].height,
    })),
  );
});
