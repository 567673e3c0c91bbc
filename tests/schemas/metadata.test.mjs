// Metadata holds wherever a library's schema has it, and keys outlast a transform of the row.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import { convert, outputSchema, validate, validateRows } from "csv-preflight";
import * as v from "valibot";
import { z } from "zod";
import { readAllRows } from "../support/tables.mjs";

const listIssues = ({ issues }) => issues.map(({ line, code, column }) => [line, code, column]);
const convertToText = async (csv, options) => (await convert(csv, options)).blob.text();
const keepValue = (value) => value;
const unique = { unique: true };
const zodRow = (x) => z.object({ kind: z.string(), x });
const valibotRow = (x) => v.object({ kind: v.string(), x });
const zodUnion = (first, second) =>
  z.discriminatedUnion("kind", [
    z.object({ kind: z.literal("a"), x: first }),
    z.object({ kind: z.literal("b"), x: second }),
  ]);
const uniqueText = z.string().meta(unique);
const valibotText = v.pipe(v.string(), v.transform(keepValue), v.metadata(unique));

for (const [name, schema] of Object.entries({
  "the end of a Zod pipe": zodRow(z.string().pipe(uniqueText)),
  "a wrapper at the end of a Zod pipe": zodRow(z.string().pipe(uniqueText.nullable()).optional()),
  "the end of a row's Zod pipe": zodRow(z.string()).transform(keepValue).pipe(zodRow(uniqueText)),
  "equal members of a union of rows": zodUnion(uniqueText, uniqueText),
  "different members of a union of rows": zodUnion(uniqueText, uniqueText.max(5)),
  "a property that a transform renames": zodRow(uniqueText).transform(({ x }) => ({ y: x })),
  "a property after a Valibot transform": toStandardJsonSchema(valibotRow(valibotText)),
  "a nullable Valibot property": toStandardJsonSchema(valibotRow(v.nullable(valibotText))),
  "a row after a Valibot transform": toStandardJsonSchema(
    v.pipe(valibotRow(v.string()), v.transform(keepValue), v.metadata({ primaryKey: "x" })),
  ),
  "an ArkType property": type({ kind: "string", x: type("string.lower").configure(unique) }),
  "an ArkType row": type({ kind: "string", x: "string" }).configure({ primaryKey: "x" }, "self"),
})) {
  test(`a key on ${name} is enforced`, async () => {
    const report = await validate("kind,x\na,k\nb,k\nb,m\n", { schema });
    assert.deepEqual(listIssues(report), [[3, "duplicate", "x"]]);
  });
}

test("a foreign key is enforced on a property that a transform renames", async () => {
  const schema = z
    .object({ x: z.string() })
    .meta({ foreignKeys: [{ fields: "x", reference: { resource: "codes", fields: "id" } }] })
    .transform(({ x }) => ({ y: x }));
  const options = { schema, references: { codes: "id\nk\n" }, onInvalid: "skip" };
  const { blob, report } = await convert("x\nk\nm\n", options);
  assert.deepEqual(listIssues(report), [[3, "foreign-key", "x"]]);
  assert.equal(await blob.text(), "y\r\nk\r\n");
});

test("a property of a transform's output is a column even while it is undefined", async () => {
  const schema = z
    .object({ id: z.int(), note: z.string().optional() })
    .transform((row) => ({ ...row, remark: row.note }));
  const text = await convertToText(`id,note\n${"1000000,\n".repeat(40_000)}2,late\n`, { schema });
  assert.ok(text.startsWith("id,note,remark\r\n1000000,,\r\n"));
  assert.ok(text.endsWith("\r\n2,late,late\r\n"));
});

test("output and the formats country and phone hold beside a function", async () => {
  const schema = z.object({
    secret: z.preprocess(keepValue, z.string()).meta({ output: false }),
    from: z.preprocess(keepValue, z.string()).meta({ format: "country" }),
    to: z.string().meta({ format: "country" }).catch("DE"),
    phone: z.e164().meta({ format: "phone", region: "DE" }),
  });
  const csv = "secret,from,to,phone\ns,Germany,France,030 1234567\ns,Atlantis,Atlantis,030 1234567\n";
  assert.deepEqual(await readAllRows(csv, { schema, onInvalid: "skip" }), [
    { from: "DE", to: "FR", phone: "+49301234567" },
  ]);
  assert.deepEqual(listIssues(await validate(csv, { schema })), [
    [3, "not-a-country", "from"],
    [3, "not-a-country", "to"],
  ]);
});

test("a derived field has the default of an operand that the validator checks", async () => {
  const schema = z.object({
    price: z.number(),
    fee: z
      .number()
      .refine((fee) => fee < 10)
      .default(5),
    total: z.number().meta({ derive: { add: ["price", "fee"] } }),
  });
  assert.deepEqual(await readAllRows("price,fee\n1,\n1,20\n", { schema, onInvalid: "skip" }), [
    { price: 1, fee: 5, total: 6 },
  ]);
});

test("a Date is written, compared and bounded as the instant that read gives", async () => {
  const schema = z.object({ at: z.date().min(new Date("2000-01-01")).meta(unique) });
  const csv = "at\n24.03.2026\n2026-03-24T01:00:00+01:00\n31.12.1999\n";
  const { blob, report } = await convert(csv, { schema, onInvalid: "skip" });
  assert.equal(await blob.text(), "at\r\n2026-03-24T00:00:00Z\r\n");
  assert.deepEqual(listIssues(report), [
    [3, "duplicate", "at"],
    [4, "minimum", "at"],
  ]);
  assert.match(report.issues[1].message, /at least 2000-01-01T00:00:00Z/);

  const options = { schema: z.object({ at: z.date() }), datePatterns: { at: "dd/MM/yyyy" } };
  assert.deepEqual(await readAllRows("at\n01/02/2026\n", options), [{ at: new Date("2026-02-01") }]);
});

test("the items of a list match their enum in any case, unless strict", async () => {
  const schema = z.object({ tags: z.array(z.enum(["vip", "Lead"])) });
  const csv = 'tags\n"VIP, lead"\n"vip,other"\n';
  assert.deepEqual(await readAllRows(csv, { schema, onInvalid: "skip" }), [{ tags: ["vip", "Lead"] }]);
  assert.equal((await validate(csv, { schema, strict: true })).counts.accepted, 0);
});

test("a UUID that Valibot rejects is rejected", async () => {
  const schema = toStandardJsonSchema(v.object({ id: v.pipe(v.string(), v.uuid()) }));
  const csv = "id\n550e8400-e29b-41d4-a716-446655440000\n550e8400-e29b-01d4-0716-446655440000\n";
  assert.deepEqual(listIssues(await validate(csv, { schema })), [[3, "pattern", "id"]]);
});

test("output is not checked by a validator that requires an unwritten property", async () => {
  const schema = z.object({ full: z.string().meta({ output: false }), site: z.url() });
  const expected = { code: "schema", message: /requires "full"/ };
  await assert.rejects(outputSchema(schema), expected);
  await assert.rejects(validateRows([{ site: "https://example.com" }], { schema }), expected);
});

test("a JSON Schema's rule on the row names the column that violates it", async () => {
  const schema = {
    properties: { kind: { type: "string" }, x: { type: "string" } },
    not: { properties: { kind: { const: "c" } } },
    dependentSchemas: { kind: { properties: { x: { maxLength: 1 } } } },
  };
  assert.deepEqual(listIssues(await validate("kind,x\na,long\nc,k\n", { schema })), [
    [2, "row-json-schema", "x"],
    [3, "row-json-schema", null],
  ]);
});
