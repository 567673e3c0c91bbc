import assert from "node:assert/strict";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";
import { BROWSERS, openPage } from "../support/browsers.mjs";
import { createTemporaryDirectory } from "../support/packed.mjs";
import { createTextHandler, startServer } from "../support/server.mjs";
import { generateCsvRows, HEADER, INVALID_CSV, schema, VALID_CSV } from "../support/tables.mjs";
import { assertScenario, scenarioSource as scenario } from "./expected.mjs";
import { installed, STRICT_POLICY, serveSite } from "./site.mjs";

const LONG = HEADER + generateCsvRows(900_000);
const directory = createTemporaryDirectory({
  "good.csv": VALID_CSV,
  "bad.csv": INVALID_CSV,
  "long.csv": LONG,
});
const notFound = (_, response) => response.writeHead(404).end();
// An empty module but for a section that no browser knows.
const unknownWasm = createTextHandler(
  Buffer.from([0, 0x61, 0x73, 0x6d, 1, 0, 0, 0, 99, 0]),
  "application/wasm",
);

// biome-ignore format: one line per case
const STARTUP_FAILURES = [
  ["a blocked worker", { policy: STRICT_POLICY.replace("worker-src 'self'", "worker-src 'none'") }, /worker-src 'self'/],
  ["blocked WebAssembly", { policy: STRICT_POLICY.replace(" 'wasm-unsafe-eval'", "") }, /'wasm-unsafe-eval'/],
  ["a missing worker", { routes: { "/package/assets/worker.js": notFound } }, /worker\.js.*assetsUrl/],
  ["a missing .wasm", { routes: { "/package/assets/engine.wasm": notFound } }, /engine\.wasm \(status 404\).*assetsUrl/],
  ["a page in place of the .wasm", { routes: { "/package/assets/engine.wasm": createTextHandler("<p>") } }, /web page.*assetsUrl/],
  ["a .wasm that the browser can't compile", { routes: { "/package/assets/engine.wasm": unknownWasm } }, /too old/],
];

for (const browser of BROWSERS) {
  describe(browser, () => {
    let page;
    before(async () => {
      page = await openPage(browser);
    });
    after(() => page.close());

    test("gives Node's bytes under a strict policy", async (context) => {
      const policy = `${STRICT_POLICY}; require-trusted-types-for 'script'`;
      await assertScenario(page, (await serveSite(context, { scenario, policy })).url);
      assert.equal(await page.evaluate(() => crossOriginIsolated), false);
    });

    test("gives Node's bytes from another origin", async (context) => {
      const other = await startServer({ "/package/": installed }, { "access-control-allow-origin": "*" });
      context.after(other.close);
      const policy = `default-src 'none'; script-src 'self' ${other.url} 'wasm-unsafe-eval'; worker-src blob:; connect-src ${other.url}`;
      await assertScenario(page, (await serveSite(context, { scenario, policy, from: other.url })).url);
    });

    test("takes a file through the element to the form's value", async (context) => {
      await page.goto((await serveSite(context, { scenario })).url);
      await page.evaluate(async (schema) => {
        const element = Object.assign(document.createElement("csv-preflight"), { schema });
        element.setAttribute("name", "products");
        document.forms[0].append(element);
        await new Promise((resolve) => setTimeout(resolve));
      }, schema);
      for (const [name, expected] of [
        ["bad.csv", [false, null]],
        ["good.csv", [true, VALID_CSV]],
      ]) {
        await page.evaluate(() => {
          const element = document.querySelector("csv-preflight");
          globalThis.checked = new Promise((resolve) =>
            element.addEventListener("preflight", resolve, { once: true }),
          );
        });
        await page.chooseFiles(
          () => document.querySelector("csv-preflight").shadowRoot.querySelector("[type=file]"),
          [join(directory, name)],
        );
        const state = await page.evaluate(async () => {
          await checked;
          const isValid = document.forms[0].checkValidity();
          return [isValid, isValid ? await new FormData(document.forms[0]).get("products").text() : null];
        });
        assert.deepEqual(state, expected);
      }
      assert.deepEqual(await page.evaluate(() => violations), []);
    });

    test("converts a long file on disk, and a long stream, exactly", async (context) => {
      await page.goto((await serveSite(context)).url);
      await page.chooseFiles(() => document.querySelector("input"), [join(directory, "long.csv")]);
      const areExact = await page.evaluate(async () => {
        const [file] = document.querySelector("input").files;
        const outputs = await Promise.all([preflight.convert(file), preflight.convert(file.stream())]);
        return Promise.all(outputs.map(async ({ blob }) => (await blob.text()) === (await file.text())));
      });
      assert.deepEqual(areExact, [true, true]);
    });

    for (const [name, site, expectedMessage] of STARTUP_FAILURES) {
      test(`explains ${name}`, async (context) => {
        await page.goto((await serveSite(context, site)).url);
        const error = await page.evaluate(() =>
          preflight.preload().catch(({ code, message }) => ({ code, message })),
        );
        assert.equal(error?.code, "internal");
        assert.match(error.message, expectedMessage);
      });
    }
  });
}

/** Chromium starts with 500 MiB for Blobs on any machine, so a new browser has that much and no Blobs from other tests. */
async function openNewBrowser(context, browser) {
  const { url } = await serveSite(context);
  const page = await openPage(browser);
  context.after(page.close);
  await page.goto(url);
  await page.evaluate(() => {
    const megabyte = new TextEncoder().encode(`1,${"x".repeat(996)}\r\n`.repeat(1000));
    globalThis.createBlob = (megabytes) => new Blob(["id,note\r\n", ...Array(megabytes).fill(megabyte)]);
  });
  return page;
}

test("chromium reads a Blob that takes more than half of its Blob store", async (context) => {
  const page = await openNewBrowser(context, "chromium");
  const { counts } = await page.evaluate(async () => {
    const blob = createBlob(300);
    await preflight.infer(blob);
    return preflight.validate(blob);
  });
  assert.equal(counts.accepted, 300_000);
});

for (const browser of BROWSERS) {
  test(`${browser} keeps Blobs whole when the worker that made them is replaced`, async (context) => {
    const page = await openNewBrowser(context, browser);
    const observed = await page.evaluate(async () => {
      let workers = 0;
      globalThis.Worker = class extends Worker {
        number = ++workers;
      };
      const [file, blobs] = [createBlob(51), []];
      while (blobs.length < 4) blobs.push((await preflight.convert(file)).blob);
      await preflight.validate("id\n1\n");
      return [workers, (await blobs[3].text()) === (await file.text())];
    });
    assert.deepEqual(observed, [2, true]);
  });
}
