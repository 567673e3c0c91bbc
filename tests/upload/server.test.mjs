// The example server: validation, storage, start-up and its pages.

import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { openDatabase } from "../../examples/server/database.mjs";
import { launchChromium } from "../support/browsers.mjs";
import { createTemporaryDirectory } from "../support/packed.mjs";
import { startPostgres } from "../support/postgres.mjs";
import { DATABASES, spawnExampleServer, startExampleServer } from "./example-server.mjs";

const createProduct = (sku, overrides) => ({ sku, name: "Tea", price: 2.5, released: null, ...overrides });
const toNdjson = (records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");
const createBatch = (...rows) =>
  toNdjson(rows.map((values, index) => ({ row: index + 1, line: index + 2, values })));

async function postBatch(server, key, body, extraHeaders) {
  const headers = { "Content-Type": "application/x-ndjson", "Idempotency-Key": `"${key}"`, ...extraHeaders };
  const response = await fetch(`${server.url}/imports`, { method: "POST", headers, body });
  return { status: response.status, ...(await response.json()) };
}

async function openPage(t, url) {
  const browser = await launchChromium();
  t.after(() => browser.close());
  const page = await browser.newPage();
  await page.goto(url, { waitUntil: "networkidle" });
  return page;
}

function chooseFile(page, content) {
  return page.setInputFiles("input[type=file]", {
    name: "new.csv",
    mimeType: "text/csv",
    buffer: Buffer.from(content),
  });
}

for (const kind of DATABASES) {
  test(`the example server on ${kind}`, async (t) => {
    const server = await startExampleServer(t, kind);

    await t.test("validates rows again, and replays its response for a repeated key", async () => {
      const body = createBatch(
        createProduct("a", { name: "'); drop table products; --" }),
        createProduct("b", { price: -1 }),
        createProduct("c", { name: "N\0L" }),
        createProduct("a"),
        createProduct("e", { released: "2026-02-30" }),
        createProduct("f", { released: "2026-02-28" }),
        null,
      );
      const [first, ...later] = await Promise.all([1, 2, 3].map(() => postBatch(server, "one", body)));
      assert.deepEqual([first.status, first.failed.map(({ row }) => row)], [200, [2, 3, 4, 5, 7]]);
      assert.deepEqual(later, [first, first]);
    });

    await t.test("rejects malformed requests", async () => {
      const gzip = { "Content-Encoding": "gzip" };
      const validBody = createBatch(createProduct("z"));
      const cases = [
        [422, "one", validBody],
        [400, "", validBody],
        [400, "two", ""],
        [400, "two", "sku,name\n"],
        [400, "two", "null\n"],
        [400, "two", createBatch(createProduct("y")) + validBody],
        [400, "two", validBody, gzip],
        [415, "two", validBody, { "Content-Type": "text/plain" }],
        [413, "two", " ".repeat(5 << 20)],
        [413, "two", gzipSync(" ".repeat(5 << 20)), gzip],
      ];
      for (const [expected, ...request] of cases)
        assert.equal((await postBatch(server, ...request)).status, expected, request[1].slice(0, 40));
    });

    await t.test("imports a file through script.html, which the element then recognises", async (t) => {
      const page = await openPage(t, `${server.url}/script.html`);
      const csv = "sku;name;price;released\nf;Mate;1.299,5;\ng;Gold;123456789,123456789;\n";
      await chooseFile(page, csv);
      await page.getByText("2 of 2 rows imported.", { exact: true }).waitFor();
      await chooseFile(page, csv);
      await page.getByRole("button", { name: "Import all rows again" }).waitFor();
      await page.goto(server.url);
      await chooseFile(page, csv);
      await page.getByRole("button", { name: "Upload 2 rows" }).click();
      await page.getByText("uploaded before").first().waitFor();
    });

    await t.test("processes each row once, and the later of two with one key wins", async () => {
      await Promise.all([1, 2].map(() => fetch(`${server.url}/process`, { method: "POST" })));
      const [products, states] = await server.inspect(
        "select sku, name, price::text, released::text from products order by sku",
        "select state, count(*)::int from transitions group by state order by state",
      );
      assert.deepEqual(products.map(Object.values), [
        ["a", "'); drop table products; --", "2.5", null],
        ["f", "Mate", "1299.5", null],
        ["g", "Gold", "123456789.123456789", null],
      ]);
      assert.deepEqual(states.map(Object.values), [
        ["failed", 5],
        ["pending", 4],
        ["processed", 4],
      ]);
    });
  });

  test(`on ${kind}, a number is stored with every digit, or its row fails`, async (t) => {
    const server = await startExampleServer(t, kind);
    const longest = `0.${"1".repeat(16_383)}`;
    // The JSON source of a price, and the stored value; null if the row fails.
    const cases = [
      ["123456789.123456789", "123456789.123456789"],
      ["0.10000000000000000000000001", "0.10000000000000000000000001"],
      ["999999999.99999999999", "999999999.99999999999"],
      ['"7.123456789012345678"', "7.123456789012345678"],
      ["1.250", "1.250"],
      ["1E-7", "0.0000001"],
      [longest, longest],
      [`${longest}1`, null],
      ["1e-20000", null],
      ["0e99999999999", null],
      ["1000000000.0000000001", null],
      ["-0.0000000000000000000001", null],
    ];
    const body = toNdjson(
      cases.map((_, index) => ({ row: index, line: index + 2, values: createProduct(`${index}`) })),
    )
      .split("\n")
      .map((json, index) => json.replace("2.5", cases[index]?.[0]))
      .join("\n");
    const { failed } = await postBatch(server, "digits", body);
    const [products] = await server.inspect("select sku, price::text from products");
    const prices = new Map(products.map(({ sku, price }) => [Number(sku), price]));
    assert.deepEqual(
      cases.map((_, index) => prices.get(index) ?? null),
      cases.map(([, expected]) => expected),
    );
    assert.deepEqual(
      failed.map(({ row }) => row),
      cases.flatMap(([, expected], index) => (expected === null ? [index] : [])),
    );
  });
}

test("a reason names the line in the file, not the position in the batch", async (t) => {
  const server = await startExampleServer(t, "PGlite");
  const sku = "Line 1 from line 1";
  const cases = [
    [{ line: 1204, values: createProduct(sku) }],
    [{ line: 1207, values: createProduct("b", { price: -1 }) }, /^Line 1207 has "-1" in column "price"/],
    [{ line: 1300, values: createProduct(sku) }, /^Line 1300 repeats "Line 1 from line 1" from line 1204,/],
    [{ line: 1301, values: createProduct("c", { name: "N\0L" }) }, /^Line 1301 has a NUL character/],
    [{ line: 1302, values: null }, /^Line 1302 is not an object/],
    [{ line: 1303, values: createProduct("d", { price: -1, released: "x" }) }, /^Line 1303 .*\. Line 1303 /],
    [{ line: 8, file: "$&.csv", values: createProduct("e") }],
    [
      { line: 2, file: "b.csv", values: createProduct("e") },
      /^Line 2 of b\.csv repeats "e" from line 8 of \$&\.csv,/,
    ],
  ];
  const body = toNdjson(cases.map(([record], index) => ({ row: 1001 + index, ...record })));
  const { failed } = await postBatch(server, "lines", body);
  const expected = cases.flatMap(([, pattern], index) => (pattern ? { row: 1001 + index, pattern } : []));
  assert.deepEqual(
    failed.map(({ row }) => row),
    expected.map(({ row }) => row),
  );
  for (const [index, { pattern }] of expected.entries()) assert.match(failed[index].message, pattern);
  const [stored] = await server.inspect(
    "select reason from transitions where state = 'failed' order by staged_row",
  );
  assert.deepEqual(
    stored.map(({ reason }) => reason),
    failed.map(({ message }) => message),
  );
});

test("a second server exits without opening the first one's PGlite directory", async (t) => {
  const server = await startExampleServer(t, "PGlite");
  async function assertStartFails(environment, expectedMessage) {
    const child = spawnExampleServer(environment);
    t.after(() => child.kill("SIGKILL"));
    child.stdout.once("data", () => child.kill("SIGKILL"));
    const [stderr, [exitCode]] = await Promise.all([text(child.stderr), once(child, "exit")]);
    assert.equal(exitCode, 1);
    assert.match(stderr, expectedMessage);
  }
  const alias = join(createTemporaryDirectory(), "alias");
  symlinkSync(server.directory, alias);

  await postBatch(server, "before", createBatch(createProduct("before")));
  await assertStartFails({ PORT: server.port, DATA_DIR: server.directory }, /locked by another server/);
  await assertStartFails({ PORT: 0, DATA_DIR: alias }, /locked by another server/);
  await assertStartFails(
    { PORT: server.port, DATA_DIR: createTemporaryDirectory() },
    /^Cannot listen on PORT/,
  );
  // A crash must not leave a stale lock.
  await server.kill();
  await server.start();
  await postBatch(server, "after", createBatch(createProduct("after")));
  const [products] = await server.inspect("select sku from products order by sku");
  assert.deepEqual(products, [{ sku: "after" }, { sku: "before" }]);
});

test("servers that start together on an empty PostgreSQL database all open it", async (t) => {
  const postgres = await startPostgres();
  t.after(postgres.stop);
  const databases = await Promise.all([1, 2, 3, 4].map(() => openDatabase({ url: postgres.url })));
  for (const database of databases) {
    const { rows } = await database.transaction((it) => it.query("select count(*)::int from products"));
    assert.deepEqual(rows, [{ count: 0 }]);
    await database.close();
  }
});

test("script.html lists refused rows, also after a reload and for the same file again", async (t) => {
  const server = await startExampleServer(t, "PGlite");
  const page = await openPage(t, server.url);
  // The server refuses the second row, which the page's schema accepts.
  await page.route("**/products.schema.json", async (route) => {
    const schema = await (await route.fetch()).json();
    delete schema.fields[2].constraints;
    await route.fulfill({ json: schema });
  });
  await page.goto(`${server.url}/script.html`, { waitUntil: "networkidle" });
  const csv = "sku,name,price,released\na,Tea,1,\n\nb,Mate,-1,\n";
  const counts = "1 of 2 rows imported. The server refused 1.";
  const reason = 'Line 4 has "-1" in column "price", which must be at least 0.';
  async function assertRefusalShown(expectedStatus) {
    await page.getByText(expectedStatus, { exact: true }).waitFor();
    assert.deepEqual(await page.getByRole("listitem").allTextContents(), [reason]);
  }

  await chooseFile(page, csv);
  await assertRefusalShown(counts);
  await page.reload();
  await assertRefusalShown(counts);
  await chooseFile(page, csv);
  await assertRefusalShown(`These rows were sent before. ${counts}`);

  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: "Download refused rows" }).click(),
  ]);
  assert.match(readFileSync(await download.path(), "utf8"), /must be at least 0.*b,Mate,-1,/);
  await page.getByRole("button", { name: "Retry refused rows" }).dblclick();
  await assertRefusalShown(counts);
  const [staged] = await server.inspect("select line::int, processed from staged_rows order by id");
  assert.deepEqual(staged.map(Object.values), [
    [2, true],
    [4, false],
    [4, false],
  ]);
});
