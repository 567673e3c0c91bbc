// A real browser imports into the example server through a relay that does, by seed, whatever can go wrong.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { launchChromium } from "../support/browsers.mjs";
import { root } from "../support/server.mjs";
import { DATABASES, startExampleServer } from "./example-server.mjs";
import { createResponder, loadPage, range, serveSite, truncateResponse } from "./site.mjs";

const SEED = Number(process.env.SEED ?? 1);
const ROWS = 12_000;
const isRejected = (row) => row % 97 === 0;
/** The page's schema is laxer than the server's, which fails these. */
const isFailed = (row) => row % 501 === 0;

const schema = JSON.parse(readFileSync(join(root, "examples/server/public/products.schema.json")));
schema.fields[2].constraints = {};
const formatPrice = (row) => (isRejected(row) ? "free" : `${isFailed(row) ? "-" : ""}${row},25`);
const csv = `sku;name;price;released\n${range(1, ROWS)
  .map((row) => `P${row};"Größe; ${row}";${formatPrice(row)};31.12.2026\n`)
  .join("")}`;

function createRandom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

for (const [index, kind] of DATABASES.entries()) {
  test(`on ${kind}, every accepted row arrives exactly once (SEED=${SEED})`, async (t) => {
    const random = createRandom(SEED * 2 + index);
    const server = await startExampleServer(t, kind);
    const browser = await launchChromium();
    t.after(() => browser.close());
    const context = await browser.newContext();
    let finish;
    let fail;
    const finished = new Promise((...settlers) => {
      [finish, fail] = settlers;
    });
    let tab;

    /** Starts an import in a tab, from the file or from what the browser has stored. */
    async function begin(page, from) {
      const options = { batchRows: 100 + random(200), compress: random(2) ? "gzip" : undefined };
      await page.evaluate(
        async ({ csv, schema, options }) => {
          const job = csv ? await stage(csv, { schema, onInvalid: "skip" }) : (await listImports())[0];
          const upload = () => job.upload({ url: "/imports", retries: 50, retryDelay: 5, ...options });
          // A person signs in again, and resumes.
          const persist = () =>
            upload().catch((error) => (error.code === "no-verdict" ? persist() : Promise.reject(error)));
          persist().then(finish, (error) => fail(error.message));
        },
        { csv: from === "file" && csv, schema, options },
      );
      return page;
    }
    const newTab = async () => loadPage(await context.newPage(), site.url);

    // Each gets a function that passes the request on and gives the server's reply, and gives what the page gets.
    const faults = {
      replyLost: (pass) => pass().then(() => truncateResponse),
      requestLost: () => truncateResponse,
      tooManyRequests: () => createResponder(429, "", { "Retry-After": "0" }),
      errorBeforeCommit: () => createResponder(500),
      errorAfterCommit: (pass) => pass().then(() => createResponder(500)),
      loginPage: () => createResponder(302, "", { Location: "/login" }),
      deliveredTwice: async (pass) => (await Promise.all([pass(), pass()]))[1],
      async serverKilled(pass) {
        await Promise.all([pass(), setTimeout(random(40)).then(server.kill)]);
        await server.start();
        return truncateResponse;
      },
      async tabReloaded(pass) {
        await pass();
        await begin(await loadPage(tab, site.url), "storage");
      },
      async tabClosed(pass) {
        await Promise.all([pass(), tab.close()]);
        tab = await begin(await newTab(), "file");
      },
      async secondTab(pass) {
        const second = await begin(await newTab(), "file");
        await pass();
        await tab.close();
        tab = second;
      },
    };
    const plan = [...Object.keys(faults), ...Object.keys(faults), ...Array(15).fill(undefined)]
      .map((name) => [random(1000), name])
      .sort(([a], [b]) => a - b)
      .map(([, name]) => name);

    let turn = Promise.resolve();
    const site = await serveSite(async (request, response) => {
      const body = await buffer(request).catch(() => undefined);
      const names = ["content-type", "content-encoding", "idempotency-key"].filter(
        (it) => request.headers[it],
      );
      const headers = Object.fromEntries(names.map((name) => [name, request.headers[name]]));
      async function pass() {
        try {
          const reply = await fetch(`${server.url}/imports`, { method: "POST", headers, body });
          return createResponder(reply.status, await reply.json());
        } catch {
          return truncateResponse;
        }
      }
      // One fault at a time, so that no two of them act on the same tab.
      turn = turn
        .then(async () => body && (await (faults[plan.shift()] ?? pass)(pass))?.(response))
        .catch(fail);
    });
    t.after(site.close);
    await context.exposeFunction("finish", finish);
    await context.exposeFunction("fail", (message) => fail(new Error(message)));
    tab = await newTab();
    await begin(tab, "file");

    const accepted = range(1, ROWS).filter((row) => !isRejected(row));
    const taken = accepted.filter((row) => !isFailed(row));
    const counts = { processed: taken.length, failed: accepted.length - taken.length, pending: 0 };
    assert.deepEqual(await finished, counts);
    assert.deepEqual(plan.filter(Boolean), [], "every fault took place");

    const sent = site.requests.length;
    const again = await tab.evaluate(
      async (it) => {
        const job = await stage(it.csv, { schema: it.schema, onInvalid: "skip" });
        return [
          job.done,
          await job.upload({ url: "/imports" }),
          (await collectRows(job.rows({ state: "failed" }))).map((row) => row.line),
        ];
      },
      { csv, schema },
    );
    assert.deepEqual(again, [true, counts, accepted.filter(isFailed).map((row) => row + 1)]);
    assert.ok(!site.requests.slice(sent).includes("/imports"));

    // The target's primary key would hide a duplicate. The staging table and its transitions can't.
    const [products, staged] = await server.inspect(
      "select sku, name, price::text, released::text from products order by products.price",
      `select line::int, processed, string_agg(state, ' ' order by at, state) as states
       from staged_rows join transitions on staged_row = id group by id order by line`,
    );
    assert.deepEqual(
      products,
      taken.map((row) => ({
        sku: `P${row}`,
        name: `Größe; ${row}`,
        price: `${row}.25`,
        released: "2026-12-31",
      })),
    );
    assert.deepEqual(
      staged,
      accepted.map((row) => ({
        line: row + 1,
        processed: !isFailed(row),
        states: isFailed(row) ? "failed" : "pending processed",
      })),
    );
  });
}
