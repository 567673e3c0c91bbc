import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { convert, read, validate } from "csv-preflight";
import {
  createInfiniteSource,
  createRecordingSink,
  generateCsvRows,
  HEADER,
  INVALID_CSV,
  readAllRows,
  schema,
  VALID_CSV,
  VALID_ROWS,
} from "../support/tables.mjs";

for (const [field, cell, value] of [
  [{ type: "string" }, "\ufeff😀 é", "\ufeff😀 é"],
  [{ type: "boolean" }, "false", false],
  [{ type: "number" }, "-INF", -Infinity],
  [{ type: "integer", as: "bigint" }, "9007199254740993", 9007199254740993n],
  [{ type: "date" }, "2026-12-31", "2026-12-31"],
  [{ type: "datetime", as: "date" }, "2026-12-31T01:00:00+01:00", new Date("2026-12-31T00:00:00Z")],
  [{ type: "list", itemType: "integer" }, "1,2", [1, 2]],
  [{ type: "list", itemType: "integer", as: "bigint" }, "1,2", [1n, 2n]],
  [{ type: "list", itemType: "date", as: "date" }, "2026-12-31", [new Date("2026-12-31")]],
  [{ type: "object" }, '{"a":[1]}', { a: [1] }],
]) {
  test(`read gives ${JSON.stringify(field)} its JavaScript type`, async () => {
    const fields = [{ name: "value", ...field }, { name: "after" }];
    const rows = await readAllRows(`value\tafter\n${cell}\tend\n`, {
      schema: { fields },
      processQuotes: false,
    });
    assert.deepEqual(rows, [{ value, after: "end" }]);
  });
}

for (const width of [0, 70, 300]) {
  test(`__proto__ is just a column, beside ${width} more`, async () => {
    const names = ["__proto__", "constructor", ...Array.from({ length: width }, (_, index) => `c${index}`)];
    const [row] = await readAllRows(`${names}\n${names.map((_, index) => index)}\n`);
    assert.deepEqual(
      Object.entries(row),
      names.map((name, index) => [name, index]),
    );
    assert.equal(Object.getPrototypeOf(row), Object.prototype);
  });
}

test("every row of a long table arrives, in order", async () => {
  const rows = await readAllRows(HEADER + generateCsvRows(150_000), { schema });
  assert.equal(rows.length, 150_000);
  assert.ok(rows.every(({ id, name }, index) => id === index + 1 && name === `name ${index}`));
});

test("many tables, one after another, keep their own names and texts", async () => {
  const texts = ["plain", "Zoë", "😀 and more than thirty-two bytes", null];
  for (let table = 0; table < 12; table++) {
    const names = Array.from({ length: 40 }, (_, column) => `t${table % 9}c${column}`);
    const cells = Array.from({ length: 60 }, (_, row) => names.map((_, column) => texts[(row + column) % 4]));
    const rows = await readAllRows([names, ...cells].join("\n"));
    assert.deepEqual(
      rows.map(Object.keys),
      cells.map(() => names),
    );
    assert.deepEqual(rows.map(Object.values), cells);
  }
});

test("a bad row throws from the loop and from the report, unless it is skipped", async () => {
  const rows = read(INVALID_CSV, { schema });
  await assert.rejects(
    async () => {
      for await (const _ of rows);
    },
    { code: "invalid" },
  );
  await assert.rejects(rows.report, { code: "invalid" });
  assert.deepEqual(await readAllRows(INVALID_CSV, { schema, onInvalid: "skip" }), VALID_ROWS);
});

test("the report can be awaited before the loop or inside it", async () => {
  for (const isBefore of [true, false]) {
    const rows = read(HEADER + generateCsvRows(300_000), { schema });
    if (isBefore) await rows.report;
    let count = 0;
    for await (const batch of rows) count += (await rows.report).valid && batch.length;
    assert.equal(count, 300_000);
  }
});

test("a second loop is an error, not an empty table", async () => {
  const rows = read(VALID_CSV);
  for await (const _ of rows);
  await assert.rejects(rows[Symbol.asyncIterator]().next(), { code: "options" });
});

/** Waits until no more is taken from the source, which never happens without backpressure. */
async function waitUntilStalled(source) {
  for (let before = -1; before !== source.bytes; await setTimeout(200)) {
    before = source.bytes;
    assert.ok(before < 40e6, "the source is read without pause");
  }
}

test("a slow loop applies backpressure to the source, and leaving it cancels the source", async () => {
  const source = createInfiniteSource();
  const rows = read(source.stream, { schema });
  for await (const _ of rows) {
    await waitUntilStalled(source);
    break;
  }
  await assert.rejects(rows.report, { name: "AbortError" });
  assert.equal(source.isCancelled, true);
});

test("a stalled `to` applies backpressure to the source, and doesn't delay an abort", async () => {
  const [source, controller, reason] = [createInfiniteSource(), new AbortController(), new Error("enough")];
  const to = createRecordingSink(() => new Promise(() => {})).stream;
  const call = convert(source.stream, { schema, to, signal: controller.signal });
  await waitUntilStalled(source);
  controller.abort(reason);
  await assert.rejects(call, reason);
  assert.equal(source.isCancelled, true);
});

test("an abort takes effect before the start, during the work, and while the source is stalled", async () => {
  await assert.rejects(
    validate(VALID_CSV, { signal: AbortSignal.abort("early") }),
    (reason) => reason === "early",
  );
  for (const stream of [createInfiniteSource().stream, new ReadableStream()]) {
    await assert.rejects(
      Promise.all([validate(stream, { signal: AbortSignal.timeout(50) }), setTimeout(100)]),
      { name: "TimeoutError" },
    );
  }
});
