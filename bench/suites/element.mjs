// The element at a million rows, a tenth of them invalid.

import { appendFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { launchChromium } from "../../tests/support/browsers.mjs";
import { createTemporaryDirectory } from "../../tests/support/packed.mjs";
import { createTextHandler, startServer } from "../../tests/support/server.mjs";
import { measureBundleKilobytes } from "../support/download.mjs";
import { formatNumber, formatSize, startTable } from "../support/markdown.mjs";

const ROW_COUNT = 1_000_000;
const EDIT_COUNT = 10;

const schema = {
  fields: [
    { name: "sku", constraints: { required: true, unique: true } },
    { name: "name" },
    { name: "category", categories: ["Lighting", "Furniture"] },
    { name: "price", type: "number", constraints: { minimum: 0 } },
    { name: "stock", type: "integer" },
    { name: "added", type: "date" },
    { name: "notes" },
  ],
};

function writeTable() {
  const path = join(
    createTemporaryDirectory({ "table.csv": `${schema.fields.map(({ name }) => name)}\n` }),
    "table.csv",
  );
  const formatRow = (id) =>
    `P${id},Reading Lamp ${id % 977},Lighting,${id % 10 ? (id % 9973) / 100 : "on request"},${id % 240},2026-03-1${id % 10},"Small, bright"\n`;
  for (let start = 0; start < ROW_COUNT; start += 10_000) {
    appendFileSync(
      path,
      Array.from({ length: Math.min(10_000, ROW_COUNT - start) }, (_, index) =>
        formatRow(start + index),
      ).join(""),
    );
  }
  return path;
}

/** Runs in the page: from the key press until the frame after the row's result is shown. */
async function timeEdit(value) {
  const { shadowRoot } = document.querySelector("csv-preflight");
  const field = shadowRoot.querySelector("#value");
  const waitForFrame = () => new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  field.value = value;
  field.dispatchEvent(new Event("input"));
  await waitForFrame();
  const start = performance.now();
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  do await waitForFrame();
  while (!shadowRoot.querySelector("#findings .fine"));
  return performance.now() - start;
}

/** Runs in the page: one wheel step or scrollbar jump per frame. */
async function scrollGrid() {
  const grid = document.querySelector("csv-preflight").shadowRoot.querySelector("#grid");
  for (let step = 0; step < 300; step++) {
    if (step % 10 === 0) grid.scrollTo(0, ((step * 0.618) % 1) * grid.scrollHeight);
    else grid.scrollBy(0, 120);
    await new Promise(requestAnimationFrame);
  }
}

/** On a busy machine a task also waits for a core, so its processor time is reported beside wall-clock time. */
async function traceAction(page, action) {
  const browser = page.context().browser();
  await browser.startTracing(page, { categories: ["toplevel", "__metadata"] });
  const start = performance.now();
  await action();
  const seconds = (performance.now() - start) / 1000;
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  const threads = traceEvents.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = traceEvents.filter(({ tid, dur }) => dur && threads.includes(tid));
  const findLongest = (key) =>
    Math.round(tasks.reduce((max, task) => Math.max(max, task[key] ?? 0), 0) / 1000);
  return [formatNumber(seconds), findLongest("dur"), findLongest("tdur")];
}

/** Returns a function that stops sampling and returns the peak heap size in MB. */
async function watchHeap(page) {
  const devTools = await page.context().newCDPSession(page);
  let max = 0;
  const sampling = setInterval(async () => {
    const { usedSize } = await devTools.send("Runtime.getHeapUsage").catch(() => ({ usedSize: 0 }));
    max = Math.max(max, usedSize / 1e6);
  }, 100);
  return () => {
    clearInterval(sampling);
    return max;
  };
}

/** Checks, browses and edits the table, each as a `phase`. Returns the milliseconds of each edit. */
async function runPhases(page, path, phase) {
  // Playwright's own waiting runs in the page, so this uses it as little as possible.
  const waitForText = (selector, words = "") =>
    page.waitForFunction(
      ([selector, words]) =>
        document
          .querySelector("csv-preflight")
          .shadowRoot.querySelector(selector)
          ?.textContent.includes(words),
      [selector, words],
      { polling: 20 },
    );
  const clickElement = (selector) =>
    page.evaluate(
      (selector) => document.querySelector("csv-preflight").shadowRoot.querySelector(selector).click(),
      selector,
    );
  const waitForErrorCount = (count) => waitForText("#verdict", `${count.toLocaleString("en")} of`);

  const input = await page.locator("input[type=file]").elementHandle();
  await input.hover();
  const edits = [];
  await phase("check", () => input.setInputFiles(path).then(() => waitForErrorCount(ROW_COUNT / 10)));
  await phase("list the rows", () => waitForText("#findings .problem"));
  await phase("scroll the errors", () => page.evaluate(scrollGrid));
  await phase("scroll all rows", () => clickElement("#tab-all").then(() => page.evaluate(scrollGrid)));
  await phase(`${EDIT_COUNT} edits`, async () => {
    for (let count = 0; count < EDIT_COUNT; count++) {
      await clickElement("#next-error");
      await waitForText("#findings .problem");
      // As with a person's edits, the whole file is being checked again when the next one comes.
      await page.waitForTimeout(500);
      edits.push(await page.evaluate(timeEdit, "1.50"));
    }
  });
  await phase("check again", () => waitForErrorCount(ROW_COUNT / 10 - EDIT_COUNT));
  return edits;
}

export default async function timeElement({ dist }) {
  const path = writeTable();
  const html = `<!doctype html><csv-preflight schema='${JSON.stringify(schema)}'></csv-preflight>
    <script type="module" src="/dist/browser/element.js"></script>`;
  const server = await startServer({ "/": createTextHandler(html), "/dist/": dist });
  const browser = await launchChromium();
  const page = await browser.newPage();
  page.setDefaultTimeout(300_000);
  await page.goto(server.url);

  const printPhase = startTable(
    "The element's main thread",
    `${formatNumber(ROW_COUNT)} rows, a tenth invalid, ${formatSize(statSync(path).size)}.`,
    ["Phase", "Seconds", "Longest task (ms)", "Of that, processor time"],
  );
  const getPeakHeap = await watchHeap(page);
  const edits = await runPhases(page, path, async (name, action) =>
    printPhase(name, ...(await traceAction(page, action))),
  );
  const heap = getPeakHeap();
  await browser.close();
  server.close();

  const added =
    (await measureBundleKilobytes(dist, ["index", "element"])) -
    (await measureBundleKilobytes(dist, ["index"]));
  const printRow = startTable("The element's edits, heap and size", "From the same run.", [
    "Metric",
    "Value",
  ]);
  printRow("Median edit (ms)", formatNumber(edits.sort((a, b) => a - b)[EDIT_COUNT / 2]));
  printRow("Slowest edit (ms)", formatNumber(edits.at(-1)));
  printRow("Largest page heap (MB)", formatNumber(heap));
  printRow("Added download (KB gzip)", formatNumber(added));
}
