// A library's schema on whole rows: extra columns, unions, keys, output, and the other verbs.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  convert,
  outputSchema,
  preview,
  resolveSchema,
  validate,
  validateCells,
  validateRows,
} from "csv-preflight";
import { z } from "zod";
import { generateCsvRows, getIssuePositions, HEADER, readAllRows } from "../support/tables.mjs";

const convertToText = async (csv, options) => (await convert(csv, options)).blob.text();
const listIssues = ({ issues }) => issues.map(({ line, code, column }) => [line, code, column]);
const shape = { id: z.int(), note: z.string().optional() };

for (const [checker, refine] of [
  ["the engine", (schema) => schema],
  ["the validator", (schema) => schema.refine(() => true)],
]) {
  test(`with ${checker}, an extra column follows the kind of object, or extraColumns`, async () => {
    const csv = "id,size\n1,L\n";
    assert.deepEqual(await readAllRows(csv, { schema: refine(z.object(shape)) }), [{ id: 1 }]);
    assert.deepEqual(await readAllRows(csv, { schema: refine(z.looseObject(shape)) }), [
      { id: 1, size: "L" },
    ]);
    const schema = refine(z.strictObject(shape));
    assert.deepEqual(listIssues(await validate(csv, { schema })), [[1, "extra-column", "size"]]);
    assert.deepEqual(await readAllRows(csv, { schema, extraColumns: "keep" }), [{ id: 1, size: "L" }]);
  });

  test(`with ${checker}, checkRows gets the schema's output`, async () => {
    const observed = [];
    await validate("id,note\n1,\n", {
      schema: refine(z.object(shape)),
      checkRows: (rows) => void observed.push(...rows),
    });
    assert.deepEqual(observed, [{ id: 1 }]);
  });

  test(`with ${checker}, the settings repeat the run`, async () => {
    const report = await validate("id;note\n1;\nx;a\n", { schema: refine(z.object(shape)) });
    assert.deepEqual(await validate("id;note\n1;\nx;a\n", report.settings), report);
    assert.deepEqual(structuredClone(report), JSON.parse(JSON.stringify(report)));
  });

  test(`with ${checker}, validateRows normalizes rows and fills defaults`, async () => {
    const schema = refine(
      z.object({ email: z.string().trim().toLowerCase(), seats: z.int().default(1), note: shape.note }),
    );
    const report = await validateRows([{ email: " A@b.de" }, { seats: 2 }], { schema });
    assert.deepEqual(report.rows, [{ email: "a@b.de", seats: 1 }]);
    assert.deepEqual(listIssues(report), [[2, "required", "email"]]);
  });

  test(`with ${checker}, a property may be named __proto__`, async () => {
    const schema = refine(z.looseObject(shape));
    const [row] = await readAllRows("id,note,__proto__\n1,,a\n", { schema });
    assert.equal(Object.getPrototypeOf(row), Object.prototype);
    assert.deepEqual(Object.entries(row), [
      ["id", 1],
      ["__proto__", "a"],
    ]);
  });
}

test("a required column that the file lacks is an error of the file", async () => {
  const report = await validate("note\na\n", { schema: z.object(shape) });
  assert.deepEqual([report.valid, report.issues[0].column], [false, "id"]);
});

test("the JSON of a schema with functions is refused, so that they are never skipped", async () => {
  const { settings } = await validate("id\n1\n", { schema: z.object(shape).refine(() => false) });
  await assert.rejects(validate("id\n1\n", JSON.parse(JSON.stringify(settings))), {
    code: "schema",
    message: /original schema/,
  });
});

test("a field that is copied out of a resolved schema keeps its type without the validator", async () => {
  const { fields } = await resolveSchema(z.object({ id: z.int().catch(0) }));
  assert.deepEqual(listIssues(await validate("id\nx\n", { schema: { fields } })), [
    [2, "not-an-integer", "id"],
  ]);
});

test("a copy of a resolved schema keeps its functions", async () => {
  const resolved = await resolveSchema(z.object({ id: z.int().transform((id) => id % 10) }));
  const report = await validate("id\n1\n11\n", { schema: { ...resolved, primaryKey: "id" } });
  assert.deepEqual(listIssues(report), [[3, "duplicate", "id"]]);
});

test("a discriminated union has the fields of all its members", async () => {
  const schema = z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("person"), age: z.int().default(0) }),
    z.object({ kind: z.literal("company"), vat: z.string() }),
  ]);
  const csv = "kind,age,vat\nperson,,\ncompany,,DE1\ncompany,3,\nrobot,,\n";
  assert.deepEqual(await readAllRows(csv, { schema, onInvalid: "skip" }), [
    { kind: "person", age: 0 },
    { kind: "company", vat: "DE1" },
  ]);
  assert.deepEqual(listIssues(await validate(csv, { schema })), [
    [4, "row-schema", "vat"],
    [5, "enum", "kind"],
  ]);
});

test("a transform of the whole object decides the columns of every output", async () => {
  const schema = z
    .object({ first: z.string(), last: z.string(), age: z.int().optional() })
    .transform(({ first, last, ...rest }) => ({ ...rest, name: `${first} ${last}` }));
  const csv = "first,last,age\nAda,Byron,\nBo,Li,7\n";
  assert.deepEqual(await readAllRows(csv, { schema }), [{ name: "Ada Byron" }, { age: 7, name: "Bo Li" }]);
  assert.equal(await convertToText(csv, { schema }), "age,name\r\n,Ada Byron\r\n7,Bo Li\r\n");
});

test("read gives the validator's own objects, for the accepted rows of many batches", async () => {
  class Money {
    constructor(amount) {
      this.amount = amount;
    }
  }
  const schema = z.object({
    id: z.int().transform((id) => id % 20_000),
    price: z.number().transform((amount) => new Money(amount)),
  });
  const checkRows = (rows) => rows.flatMap(({ id }, row) => (id % 2 ? { row, message: "Odd" } : []));
  const options = { schema, keys: ["id"], checkRows, onInvalid: "skip" };
  const rows = await readAllRows(HEADER + generateCsvRows(30_000), options);
  const expected = Array.from({ length: 10_000 }, (_, index) => ({
    id: (2 * index + 2) % 20_000,
    price: new Money(((2 * index + 1) % 97) + 0.25),
  }));
  assert.deepEqual(rows, expected);
});

const EMAILS = "email\nAda@X.com\nada@x.com\n";
for (const [name, options] of [
  [
    "the engine's transform",
    { schema: z.object({ email: z.string().toLowerCase().meta({ unique: true }) }) },
  ],
  [
    "a transform",
    { schema: z.object({ email: z.email().transform((it) => it.toLowerCase()) }), keys: ["email"] },
  ],
  ["rowSchema", { rowSchema: z.object({ email: z.string().toLowerCase() }), keys: ["email"] }],
]) {
  test(`keys are checked after ${name}, and before checkRows`, async () => {
    const observed = [];
    const report = await validate(EMAILS, { ...options, checkRows: (rows) => void observed.push(...rows) });
    assert.deepEqual(listIssues(report), [[3, "duplicate", "email"]]);
    assert.deepEqual(observed, [{ email: "ada@x.com" }]);
  });
}

test("a key may be transformed into another type", async () => {
  const schema = z.object({ day: z.iso.date().transform((day) => `${day.slice(0, 7)}+01:00`) });
  const report = await validate("day\n2026-01-01\n2026-01-02\n2026-02-01\n", { schema, keys: ["day"] });
  assert.deepEqual(getIssuePositions(report), [[3, "day"]]);
});

test("a foreign key within the table compares final values", async () => {
  const code = z.string().transform((it) => it.replace("#", ""));
  const foreignKeys = [{ fields: "parent", reference: { fields: "id" } }];
  const schema = z.object({ id: code, parent: code.optional() }).meta({ foreignKeys });
  const report = await validate("id,parent\na,b\n#b,\nc,#a\nd,e\n", { schema });
  assert.deepEqual(listIssues(report), [[5, "foreign-key", "parent"]]);
});

test("an issue names its column even if the table has none of that name", async () => {
  const { issues } = await validate("id\n1\n", { rowSchema: z.object({ stock: z.number() }) });
  assert.deepEqual([issues[0].column, /stock: /.test(issues[0].message)], ["stock", true]);
});

test("rowSchema runs on the output of the schema", async () => {
  const schema = z.object({ id: z.int().transform((id) => id + 1), note: shape.note });
  const rowSchema = z.object({ id: z.int().transform((id) => id * 10) });
  assert.deepEqual(await readAllRows("id,note\n1,\n", { schema, rowSchema }), [{ id: 20 }]);
});

test("preview and validateCells take the schema", async () => {
  const schema = z.object({ id: z.int().refine((id) => id > 1) });
  assert.equal((await preview("ID\n1\n", { schema })).columns[0].name, "id");
  assert.deepEqual(listIssues(await validateCells({ id: "1" }, { schema })), [[1, "row-schema", "id"]]);
});

test("outputSchema keeps refinements, and refuses transforms", async () => {
  const schema = outputSchema(z.object({ id: z.int().refine((id) => id > 1) }));
  assert.deepEqual(listIssues(await validate("id\n1\n2\n", { schema })), [[2, "row-schema", "id"]]);
  await assert.rejects(outputSchema(z.object({ id: z.int().transform(String) })), {
    code: "schema",
    message: /twice/,
  });
});

test("a JSON Schema is enforced in full, and its rows have absent properties", async () => {
  const schema = {
    properties: {
      price: { type: "number", multipleOf: 0.01 },
      vat: { type: "string" },
      note: { type: "string" },
    },
    dependentRequired: { vat: ["price"] },
  };
  const csv = "price;vat;note\n1,25;;a\n1,255;;b\n;DE1;c\n";
  assert.deepEqual(await readAllRows(csv, { schema, onInvalid: "skip" }), [{ price: 1.25, note: "a" }]);
  assert.deepEqual(listIssues(await validate(csv, { schema })), [
    [3, "json-schema", "price"],
    [4, "row-json-schema", "price"],
  ]);
});
