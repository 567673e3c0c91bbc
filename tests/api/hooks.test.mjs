import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, validate } from "csv-preflight";
import { review } from "csv-preflight/review";
import * as v from "valibot";
import { z } from "zod";
import {
  generateCsvRows,
  getIssuePositions,
  HEADER,
  INVALID_CSV,
  readAllRows,
  schema,
  VALID_CSV,
  VALID_ROWS,
} from "../support/tables.mjs";

const createThrower = (message) => () => {
  throw new Error(message);
};

test("a converter gets each cell that isn't missing, with its location", async () => {
  const observed = [];
  const converters = { price: (text, field) => observed.push([text, field]) && text };
  await validate(new File([VALID_CSV], "a.csv"), { schema, converters });
  assert.deepEqual(observed, [["2.50", { name: "price", index: 2, line: 2, file: "a.csv" }]]);
});

// biome-ignore format: one line per case
for (const [name, field, converter, written, value] of [
  ["text", { type: "number" }, () => "7.50", "7.50", 7.5],
  ["a number", { type: "number", decimalChar: "," }, () => 1.25, "1.25", 1.25],
  ["a promise", { type: "boolean" }, async () => true, "true", true],
  ["null", { type: "string" }, () => null, "", null],
  ["a bigint", { type: "integer", as: "bigint" }, () => 2n ** 60n, "1152921504606846976", 2n ** 60n],
  ["a Date", { type: "datetime" }, () => new Date(1500), "1970-01-01T00:00:01.500Z", "1970-01-01T00:00:01.500Z"],
  ["an array", { type: "list", delimiter: "|" }, () => ["a", "b"], "a|b", ["a", "b"]],
  ["half a character", { type: "string" }, () => "😀"[0], "\ufffd", "\ufffd"],
]) {
  test(`a converter may give ${name}, which reaches every output`, async () => {
    const options = { schema: { fields: [{ name: "id" }, { name: "it", ...field }] }, converters: { it: converter } };
    assert.equal(await (await convert("id,it\nk,x\n", options)).blob.text(), `id,it\r\nk,${written}\r\n`);
    assert.deepEqual(await readAllRows("id,it\nk,x\n", options), [{ id: "k", it: value }]);
  });
}

for (const [name, converter, message] of [
  ["throws", createThrower("not in stock"), /not in stock/],
  ["gives undefined", () => {}, /undefined/],
  ["gives an invalid Date", () => new Date("x"), /Invalid/],
  ["breaks a constraint", () => -1, /0/],
]) {
  test(`a converter that ${name} rejects its row`, async () => {
    const report = await validate(VALID_CSV, { schema, converters: { price: converter } });
    assert.deepEqual([getIssuePositions(report), report.counts.accepted], [[[2, "price"]], 1]);
    assert.match(report.issues[0].message, message);
  });
}

test("one converter can take every column of a long table", async () => {
  const rows = await readAllRows(HEADER + generateCsvRows(9000), {
    schema,
    converters: (text) => text.toUpperCase(),
  });
  assert.deepEqual([rows.length, rows.at(-1)], [9000, { id: 9000, name: "NAME 8999", price: 75.25 }]);
});

test("headerCase may be a function", async () => {
  assert.deepEqual(await readAllRows("a,b\n1,2\n", { headerCase: (name) => name.toUpperCase() }), [
    { A: 1, B: 2 },
  ]);
  await assert.rejects(validate(VALID_CSV, { headerCase() {} }), { code: "options" });
});

for (const [library, rowSchema] of [
  ["Zod", z.object({ name: z.string().toUpperCase(), price: z.number("Give a price") })],
  [
    "async Zod",
    z.object({ name: z.string().transform(async (it) => it.toUpperCase()), price: z.number("Give a price") }),
  ],
  ["Valibot", v.object({ name: v.pipe(v.string(), v.toUpperCase()), price: v.number("Give a price") })],
]) {
  test(`a rowSchema of ${library} rejects rows and changes values`, async () => {
    const { blob, report } = await convert(VALID_CSV, { schema, rowSchema, onInvalid: "skip" });
    assert.equal(await blob.text(), `${HEADER}1,ZOË,2.50\r\n`);
    assert.deepEqual(getIssuePositions(report), [[3, "price"]]);
    assert.match(report.issues[0].message, /Give a price/);
    assert.deepEqual(report.head, [{ id: 1, name: "ZOË", price: 2.5 }]);
  });
}

test("a rowSchema may reject a whole row, and add a column", async () => {
  const refined = z.object({ id: z.number() }).refine(({ id }) => id > 1);
  assert.deepEqual(getIssuePositions(await validate(VALID_CSV, { schema, rowSchema: refined })), [[2, null]]);
  const rowSchema = z.object({ stock: z.number().default(0) });
  assert.deepEqual((await readAllRows(VALID_CSV, { schema, rowSchema }))[0], { ...VALID_ROWS[0], stock: 0 });
});

test("checkRows sees only rows that passed all else, and its problems get their lines", async () => {
  const observed = [];
  async function checkRows(rows, { lines }) {
    observed.push(rows, lines);
    return [{ row: 0, column: "id", message: "No such product" }];
  }
  const report = await validate(INVALID_CSV, {
    schema,
    rowSchema: z.object({ id: z.number().min(2) }),
    checkRows,
  });
  assert.deepEqual(observed, [[VALID_ROWS[1]], [3]]);
  assert.deepEqual(getIssuePositions(report), [
    [2, "id"],
    [3, "id"],
    [4, "price"],
  ]);
  assert.match(report.issues[1].message, /No such product/);
});

test("checkRows that fails or returns an invalid value ends the call, so that no row passes or drops unchecked", async () => {
  await assert.rejects(validate(VALID_CSV, { checkRows: createThrower("server down") }), /server down/);
  for (const returned of [
    false,
    [true, false],
    [{ row: 9, message: "x" }],
    [{ row: 0, column: "no", message: "x" }],
  ]) {
    await assert.rejects(validate(VALID_CSV, { checkRows: () => returned }), {
      code: "options",
      message: /checkRows/,
    });
  }
});

test("a rowSchema result with an empty list of issues rejects its row", async () => {
  const validateRow = (value) => (value.id === 1 ? { issues: [] } : { value });
  const rowSchema = { "~standard": { version: 1, vendor: "test", validate: validateRow } };
  const report = await validate(VALID_CSV, { schema, rowSchema });
  assert.deepEqual([getIssuePositions(report), report.counts.accepted], [[[2, null]], 1]);
});

test("a warning of checkRows rejects nothing, and is shown with its row in a review", async () => {
  const checkRows = () => [{ row: 1, column: "name", message: "Known as Bob", severity: "warning" }];
  const { blob, report, rejected, rows } = await review(VALID_CSV, { schema, checkRows });
  assert.deepEqual([await blob.text(), rejected, report.valid], [VALID_CSV, null, true]);
  const [{ code, severity, line, column, message }] = report.issues;
  assert.deepEqual(
    [code, severity, line, column, message],
    ["check-rows-warning", "warning", 3, "name", "Line 3: Known as Bob"],
  );
  const reviewed = await rows().slice(0, 2);
  assert.deepEqual(
    reviewed.map(({ warnings }) => warnings?.[0].message),
    [undefined, message],
  );
  await assert.rejects(
    validate(VALID_CSV, { checkRows: () => [{ row: 0, message: "x", severity: "info" }] }),
    {
      code: "options",
    },
  );
});

test("checkRowsBatchSize limits each call, and a problem's row is a position in its own call", async () => {
  const sizes = [];
  function checkRows(rows, { lines }) {
    sizes.push(rows.length);
    assert.deepEqual(
      lines,
      rows.map(({ id }) => id + 1),
    );
    return [{ row: 0, column: "id", message: "First" }];
  }
  const report = await validate(HEADER + generateCsvRows(250), {
    schema,
    checkRows,
    checkRowsBatchSize: 100,
  });
  assert.deepEqual(sizes, [100, 100, 50]);
  assert.deepEqual(
    report.issues.map(({ line }) => line),
    [2, 102, 202],
  );
  await assert.rejects(validate(VALID_CSV, { checkRows, checkRowsBatchSize: 0 }), {
    details: { option: "checkRowsBatchSize" },
  });
});
