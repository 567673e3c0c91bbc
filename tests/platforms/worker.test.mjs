// What only a real worker can show: downloads, crashes and leaks.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { launchChromium } from "../support/browsers.mjs";
import { createTemporaryDirectory } from "../support/packed.mjs";
import { createTextHandler } from "../support/server.mjs";
import { generateCsvRows, HEADER, INVALID_CSV, schema, VALID_CSV } from "../support/tables.mjs";
import { installed, serveSite } from "./site.mjs";

const browser = await launchChromium(["--js-flags=--expose-gc", "--enable-precise-memory-info"]);
after(() => browser.close());

async function openSite(context, site) {
  const [page, server] = [await browser.newPage(), await serveSite(context, site)];
  context.after(() => page.close());
  await page.goto(server.url);
  return { page, server };
}

/** Serves the worker with `code` prepended. */
const injectIntoWorker = (code) => ({
  routes: {
    "/package/assets/worker.js": createTextHandler(
      `${code};\n${readFileSync(join(installed, "assets/worker.js"))}`,
      "text/javascript",
    ),
  },
});

test("the download is at most 11 KB before first use, and 700 KB to validate a UTF-8 file", async (context) => {
  const { page, server } = await openSite(context);
  const getDownloadedBytes = () =>
    server.requests
      .filter((path) => path.startsWith("/package/"))
      .reduce(
        (sum, path) =>
          sum + gzipSync(readFileSync(join(installed, path.slice("/package".length))), { level: 9 }).length,
        0,
      );
  const before = getDownloadedBytes();
  await page.evaluate(
    ([table, schema]) => preflight.validate(new File([table], "a.csv"), { schema }),
    [INVALID_CSV, schema],
  );
  context.diagnostic(`gzip: ${before} bytes before first use, ${getDownloadedBytes()} in all`);
  assert.ok(before > 0 && before <= 11_000, `${before} bytes before first use`);
  // The aim is 250 KB, which the engine is far above. This ceiling only keeps it from growing.
  assert.ok(getDownloadedBytes() <= 700_000, `${getDownloadedBytes()} bytes in all`);
});

test("a file that changed on disk must be chosen again", async (context) => {
  const { page } = await openSite(context);
  const path = join(createTemporaryDirectory({ "a.csv": VALID_CSV }), "a.csv");
  // The browser compares the modification time, which some file systems keep only to the second.
  utimesSync(path, 1e9, 1e9);
  await page.setInputFiles("input", path);
  const check = () =>
    page.evaluate(() =>
      preflight.validate(document.querySelector("input").files).then(
        ({ valid }) => valid,
        ({ code, message }) => `${code}: ${message}`,
      ),
    );
  assert.equal(await check(), true);
  appendFileSync(path, "3,Cy,1\n");
  assert.match(await check(), /^unreadable: "a.csv" was changed.*Choose it again/);
});

test("a file is read to its end however often the worker collects garbage", {
  timeout: 120_000,
}, async (context) => {
  const { page } = await openSite(context, injectIntoWorker("setInterval(gc, 1)"));
  await page.setInputFiles(
    "input",
    join(createTemporaryDirectory({ "a.csv": HEADER + generateCsvRows(600_000) }), "a.csv"),
  );
  const { counts } = await page.evaluate(() => preflight.validate(document.querySelector("input").files));
  assert.equal(counts.accepted, 600_000);
});

test("a picked directory is read in the order of its names", async (context) => {
  const { page } = await openSite(context);
  await page.evaluate(() => document.querySelector("input").setAttribute("webkitdirectory", ""));
  await page.setInputFiles(
    "input",
    createTemporaryDirectory({ "10.csv": "id\n10\n", "9.csv": "id\n9\n", "a.png": "x", ".DS_Store": "x" }),
  );
  const reports = await page.evaluate(async () => {
    const { files } = document.querySelector("input");
    const handle = await navigator.storage
      .getDirectory()
      .then((it) => it.getDirectoryHandle("picked", { create: true }));
    for (const file of files)
      await file
        .stream()
        .pipeTo(await (await handle.getFileHandle(file.name, { create: true })).createWritable());
    return [await preflight.validate(files), await preflight.validate(handle)];
  });
  for (const { head, issues } of reports)
    assert.deepEqual([head, issues.length], [[{ id: 9 }, { id: 10 }], 1]);
});

test("a trap in the engine fails its own call alone", async (context) => {
  // The engine asks for time zones from inside its own code, so this unwinds it as a panic does.
  const trap = `const trap = () => { throw new WebAssembly.RuntimeError("unreachable"); };
    Object.defineProperties(Intl.DateTimeFormat.prototype, { format: { get: trap }, formatToParts: { get: trap } })`;
  const { page } = await openSite(context, injectIntoWorker(trap));
  const results = await page.evaluate(async (table) => {
    const outcome = (call) =>
      call.then(
        ({ counts }) => counts.accepted,
        ({ code }) => code,
      );
    const schema = { fields: [{ name: "at", type: "datetime", timeZone: "Asia/Tokyo" }] };
    const together = [preflight.validate(table), preflight.validate("at\n2026-01-01T00:00:00\n", { schema })];
    return [...(await Promise.all(together.map(outcome))), await outcome(preflight.validate(table))];
  }, HEADER + generateCsvRows(200_000));
  assert.deepEqual(results, [200_000, "internal", 200_000]);
});

test("a worker that crashes fails its calls, and is replaced", async (context) => {
  const { page } = await openSite(context);
  const waiting = page.evaluate(async () => {
    await preflight.preload();
    globalThis.stuck = preflight.validate(new ReadableStream()).catch(({ code }) => code);
  });
  const [worker] = await Promise.all([page.waitForEvent("worker"), waiting]);
  await worker.evaluate(() => void setTimeout(() => reportError(new Error("crash")), 50));
  assert.deepEqual(
    await page.evaluate(async () => [await stuck, (await preflight.validate("a,b\n1,2\n")).valid]),
    ["internal", true],
  );
});

test("a browser without WebAssembly is told that it is too old", async (context) => {
  const { page } = await openSite(context);
  await page.evaluate(() => delete globalThis.WebAssembly);
  await assert.rejects(
    page.evaluate(() => preflight.preload()),
    /too old/,
  );
});

test("a thousand calls, with aborts and failures among them, leak no memory and no worker", async (context) => {
  const watch = `globalThis.memories = [];
    WebAssembly.Instance = class extends WebAssembly.Instance {
      watched = memories.push(new WeakRef(this.exports.memory));
    }`;
  const { page } = await openSite(context, injectIntoWorker(watch));
  let workers = 0;
  page.on("worker", () => workers++);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));

  async function measureAfterCalls(rounds) {
    const outcomes = await page.evaluate(
      async ([table, schema, rounds]) => {
        const { convert, read, validate } = preflight;
        const calls = [
          () => convert(new File([table], "a.csv"), { schema, compress: "gzip" }),
          () => convert(`${table}x,y,z\n`, { schema, compress: "gzip" }),
          () => validate(new Blob([table]).stream(), { schema: { fields: [] }, hed: 1 }),
          async () => {
            for await (const _ of read(new Response(table), { converters: { name: (text) => text } })) break;
          },
          (controller) => validate(table, { signal: controller.signal, checkRows: () => controller.abort() }),
        ];
        const observed = new Set();
        for (let round = 0; round < rounds; round++) {
          const results = await Promise.allSettled(calls.map((it) => it(new AbortController())));
          observed.add(results.map(({ reason }) => reason?.name ?? "done").join());
        }
        return [...observed];
      },
      [HEADER + generateCsvRows(2000), schema, rounds],
    );
    assert.deepEqual(outcomes, ["done,PreflightError,PreflightError,done,AbortError"]);
    // The worker takes messages in order, so by the end of this call it has released the cancelled ones.
    await page.evaluate(() => preflight.preload());
    const measure = async () => {
      for (let turn = 0; turn < 3; turn++) await gc({ type: "major", execution: "async" });
      const wasm = (globalThis.memories ?? []).map((memory) => memory.deref()?.buffer.byteLength ?? 0);
      return wasm.reduce((sum, bytes) => sum + bytes, performance.memory?.usedJSHeapSize ?? 0);
    };
    return (await page.evaluate(measure)) + (await page.workers()[0].evaluate(measure));
  }

  const [early, late] = [await measureAfterCalls(20), await measureAfterCalls(200)];
  context.diagnostic(`${early} bytes after 100 calls, ${late} after 1,000 more`);
  assert.ok((await page.workers()[0].evaluate(() => memories.length)) > 0);
  assert.ok(late < early + 4e6);
  assert.deepEqual([workers, errors], [1, []]);
});
