// Staging against `convert`: its time at a million rows, and its memory as files grow.

import { chromium } from "playwright-core";
import { findChromium } from "../../scripts/lib/test-programs.mjs";
import { createTemporaryDirectory } from "../../tests/support/packed.mjs";
import { createTextHandler, startServer } from "../../tests/support/server.mjs";
import { createTableFile } from "../data/files.mjs";
import { SHAPES } from "../data/shapes.mjs";
import { watchRenderers } from "../support/browser.mjs";
import { formatNumber, formatRatio, formatSize, startTable } from "../support/markdown.mjs";
import { runChecked, runInterleaved } from "../support/timing.mjs";

const ROW_COUNTS = [250_000, 1_000_000, 4_000_000];

/** Runs in the page. */
async function timeVerb({ verb, schema }) {
  const verbs = { ...(await import("/dist/browser/index.js")), ...(await import("/dist/browser/upload.js")) };
  const [file] = document.querySelector("input").files;
  let longTaskCount = 0;
  const observer = new PerformanceObserver((list) => {
    longTaskCount += list.getEntries().length;
  });
  observer.observe({ type: "longtask" });
  const start = performance.now();
  const result = await verbs[verb](file, { schema, onInvalid: "skip" });
  const milliseconds = performance.now() - start;
  const accepted = verb === "stage" ? (await result.row(result.total)).row : result.report.counts.accepted;
  await result.remove?.();
  observer.disconnect();
  return { milliseconds, accepted, longTaskCount };
}

/** Runs in the page: the rows per second that `upload` sends to a server that responds at once. */
async function measureUploadRate(schema) {
  const { stage } = await import("/dist/browser/upload.js");
  const job = await stage(document.querySelector("input").files[0], { schema, onInvalid: "skip" });
  const start = performance.now();
  const { processed } = await job.upload({
    send: async () => new Response(null, { status: 204 }),
    onProgress: ({ processed }) => processed >= 100_000 && job.pause(),
  });
  const seconds = (performance.now() - start) / 1000;
  await job.remove();
  return processed / seconds;
}

/** With a profile on disk: a private window would keep IndexedDB in memory. */
async function measureFile(file, url, rounds) {
  const options = { executablePath: findChromium(), args: ["--js-flags=--expose-gc"] };
  const context = await chromium.launchPersistentContext(createTemporaryDirectory(), options);
  try {
    const [page] = context.pages();
    await page.goto(url);
    await page.setInputFiles("input", file.path);
    const createBenchmark = (verb) => ({
      name: `${verb}, ${formatSize(file.bytes)}`,
      expected: { accepted: file.counts.accepted },
      measure: () =>
        page
          .evaluate(() => globalThis.gc())
          .then(() => page.evaluate(timeVerb, { verb, schema: file.schema })),
    });
    const getGrowth = await watchRenderers(context.browser());
    const first = await runChecked(createBenchmark("stage"));
    const growth = getGrowth();
    const [convert, stage] = await runInterleaved([createBenchmark("convert"), createBenchmark("stage")], {
      rounds,
    });
    const uploadRate = await page.evaluate(measureUploadRate, file.schema);
    return { convert, stage, uploadRate, growth, longTaskCount: first?.longTaskCount };
  } finally {
    await context.close();
  }
}

export default async function timeStaging({ dist, rounds = 5 }) {
  const server = await startServer({
    "/": createTextHandler('<!doctype html><input type="file">'),
    "/dist/": dist,
  });
  const sample = createTableFile(SHAPES.mixed, 30e6);
  const printRow = startTable(
    "Staging",
    "Mixed types, in Chromium with a profile on disk. Median milliseconds; `convert` writes CSV to a Blob. Renderer is\n" +
      "the MB that the page's process grew by in its first `stage`, garbage included. Upload is rows per second,\n" +
      "over the first 100,000, to a `send` that responds at once. Long tasks are those over 50 ms.",
    ["Rows", "File", "`convert`", "`stage`", "Ratio", "Renderer", "Long tasks", "Upload"],
    2,
  );
  for (const rows of ROW_COUNTS) {
    const file = createTableFile(
      SHAPES.mixed,
      Math.ceil((1.005 * rows * sample.bytes) / sample.counts.records),
    );
    const { convert, stage, uploadRate, growth, longTaskCount } = await measureFile(
      file,
      server.url,
      rows > 1e6 ? 1 : rounds,
    );
    printRow(
      formatNumber(file.counts.records),
      formatSize(file.bytes),
      formatNumber(convert),
      formatNumber(stage),
      formatRatio(stage / convert),
      formatNumber(growth && growth / 1e6),
      longTaskCount ?? "–",
      formatNumber(uploadRate),
    );
  }
  server.close();
}
