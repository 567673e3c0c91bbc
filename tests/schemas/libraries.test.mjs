// One property of each kind, in each library: what its cells become, and on which thread they are checked.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import { convert, resolveSchema, validate } from "csv-preflight";
import * as v from "valibot";
import { z } from "zod";
import * as zodMini from "zod/mini";
import { ABSENT, buildColumnCsv, readColumn, usesValidator } from "./support.mjs";

const [ENGINE, VALIDATOR] = ["the engine", "the validator"];
const REFUSED = "!row-schema";
const UUID = "123e4567-e89b-42d3-a456-426614174000";
const MARCH = new Date("2026-03-31");
const isEven = (number) => number % 2 === 0;
const createCounter = () => {
  let count = 0;
  return () => ++count;
};

const wrapZod = (x) => z.object({ n: z.int(), x });
const wrapValibot = (x) => toStandardJsonSchema(v.objectAsync({ n: v.number(), x }));
const wrapArkType = (x) => type({ n: "number", x });

// biome-ignore format: one line per case
const ZOD_CASES = [
  ["string", z.string().min(2).max(3), ENGINE, [["ab", "ab"], ["a", "!min-length"], ["abcd", "!max-length"], ["", "!required"]]],
  ["optional", z.string().optional(), ENGINE, [["a", "a"], ["", ABSENT]]],
  ["nullable", z.int().nullable(), ENGINE, [["1", 1], ["", null]]],
  ["nullish", z.enum(["a"]).nullish(), ENGINE, [["a", "a"], ["", ABSENT]]],
  ["or empty", z.email().or(z.literal("")), ENGINE, [["a@b.de", "a@b.de"], ["", ""], ["a", "!not-an-email"]]],
  ["number", z.number().positive().max(2000), ENGINE, [["1.299,50", 1299.5], ["0", "!exclusive-minimum"], ["2001", "!maximum"]]],
  ["infinite number", z.number(), ENGINE, [["-INF", "!not-a-number"], ["1e3", 1000]]],
  ["coerced number", z.coerce.number(), ENGINE, [["2,5", 2.5], ["", "!required"], ["0x10", "!not-a-number"]]],
  ["coerced boolean", z.coerce.boolean(), ENGINE, [["false", false], ["Ja", true], ["maybe", "!not-a-boolean"]]],
  ["integer", z.int(), ENGINE, [["7", 7], ["7.5", "!not-an-integer"], ["9007199254740993", "!maximum"]]],
  ["multipleOf", z.number().multipleOf(0.05), VALIDATOR, [["1.15", 1.15], ["1.16", REFUSED]]],
  ["bigint", z.bigint(), ENGINE, [["9007199254740993", 9007199254740993n]]],
  ["bounded bigint", z.bigint().positive(), VALIDATOR, [["1", 1n], ["0", REFUSED]]],
  ["date", z.date(), ENGINE, [["31.03.2026", MARCH], ["soon", "!not-a-datetime"]]],
  ["coerced date", z.coerce.date().nullable(), ENGINE, [["2026-03-31T02:00:00+02:00", MARCH], ["", null]]],
  ["bounded date", z.date().min(MARCH), VALIDATOR, [["2026-03-31", MARCH], ["2026-03-30", "!minimum"]]],
  ["ISO date", z.iso.date(), ENGINE, [["31.03.2026", "2026-03-31"]]],
  ["ISO date-time", z.iso.datetime(), ENGINE, [["2026-03-31 14:00+02:00", "2026-03-31T12:00:00Z"], ["2026-03-31 14:00", "!no-time-zone"]]],
  ["date-time in a zone", z.iso.datetime().meta({ timeZone: "Europe/Berlin" }), ENGINE, [["2026-03-31 14:00", "2026-03-31T12:00:00Z"]]],
  ["local date-time", z.iso.datetime({ local: true }), ENGINE, [["2026-03-31 14:00", "2026-03-31T14:00:00"]]],
  ["ISO time", z.iso.time(), VALIDATOR, [["2:30 PM", "14:30:00"], ["14:30:00Z", REFUSED]]],
  ["email", z.email(), ENGINE, [["a@b.de", "a@b.de"], ["jörg@b.de", "!pattern"]]],
  ["UUID", z.uuid(), ENGINE, [[UUID, UUID], [UUID.replace("-4", "-0"), "!pattern"]]],
  ["URL", z.url({ protocol: /^https$/ }), VALIDATOR, [["https://a.de/a b", "https://a.de/a b"], ["http://a.de", REFUSED]]],
  ["regex", z.string().regex(/\d-[a-c]/i), ENGINE, [["x1-By", "x1-By"], ["١-a", "!pattern"]]],
  ["regex with look-behind", z.string().regex(/(?<=a)b/), VALIDATOR, [["ab", "ab"], ["b", REFUSED]]],
  ["two formats", z.email().endsWith(".de"), VALIDATOR, [["a@b.de", "a@b.de"], ["a@b.fr", REFUSED], ["b.de", REFUSED]]],
  ["trim and lower", z.string().trim().toLowerCase().max(3).optional(), ENGINE, [[" ABC ", "abc"], ["  ", ABSENT]]],
  ["check, then lower", z.email().toLowerCase(), VALIDATOR, [["A@B.de", "a@b.de"]]],
  ["overwrite, then check", z.string().overwrite((it) => it.slice(0, 2)).max(2), VALIDATOR, [["abc", "ab"]]],
  ["pipe", z.string().trim().pipe(z.email()), VALIDATOR, [[" a@b.de", "a@b.de"], ["a", REFUSED]]],
  ["transform", z.number().transform((it) => `${it * 2}`), VALIDATOR, [["1,5", "3"]]],
  ["transform to a Set", z.string().transform((it) => new Set(it)), VALIDATOR, [["aab", new Set("ab")]]],
  ["throwing transform", z.string().transform((it) => JSON.parse(it)), VALIDATOR, [["[1]", [1]], ["[", REFUSED]]],
  ["preprocess", z.preprocess((it) => Number(it?.slice(1) ?? 0), z.number().max(5)), VALIDATOR, [["#5", 5], ["", 0], ["#6", REFUSED]]],
  ["stringbool", z.stringbool(), VALIDATOR, [["enabled", true]]],
  ["catch", z.number().min(1).catch(-1), VALIDATOR, [["2,5", 2.5], ["0", -1], ["many", -1], ["", -1]]],
  ["refine", z.int().refine(isEven).optional(), VALIDATOR, [["2", 2], ["3", REFUSED], ["", ABSENT]]],
  ["async refine", z.int().refine(async (it) => isEven(it)), VALIDATOR, [["2", 2], ["3", REFUSED]]],
  ["refine behind an id", z.int().refine(isEven).meta({ id: "Even" }).nullable(), VALIDATOR, [["3", REFUSED], ["", null]]],
  ["default", z.int().default(5), ENGINE, [["1", 1], ["", 5]]],
  ["default that fails the checks", z.string().min(3).default("-"), VALIDATOR, [["", "-"]]],
  ["default of the output type", z.string().transform((it) => it.length).default(9), VALIDATOR, [["ab", 2], ["", 9]]],
  ["default date", z.date().default(MARCH), VALIDATOR, [["", MARCH]]],
  ["default bigint", z.bigint().default(1n), VALIDATOR, [["", 1n]]],
  ["default null", z.string().nullable().default(null), ENGINE, [["", null]]],
  ["prefault", z.string().transform((it) => it.length).prefault("abc"), VALIDATOR, [["", 3]]],
  ["enum", z.enum(["active", "closed"]), ENGINE, [["Active ", "active"], ["open", "!enum"]]],
  ["enum with catch", z.enum(["active", "other"]).catch("other"), VALIDATOR, [["ACTIVE", "active"], ["open", "other"]]],
  ["literal union", z.union([z.literal(1), z.literal(2)]), ENGINE, [["02", 2], ["3", "!enum"]]],
  ["number or word", z.union([z.number(), z.literal("free")]), VALIDATOR, [["2,5", 2.5], ["free", "free"], ["cheap", REFUSED]]],
  ["array", z.array(z.number()).max(2), ENGINE, [["1, 2", [1, 2]], ["1,2,3", "!max-length"], ["1,NaN", "!not-a-number"]]],
  ["array as JSON", z.array(z.string()), ENGINE, [['["a", "b"]', ["a", "b"]], ["[]", []], ["[a],b", ["[a]", "b"]], ['["a,b"]', "!not-a-list"]]],
  ["array with a default", z.array(z.string()).default([]), VALIDATOR, [["a", ["a"]], ["", []]]],
  ["array of an enum", z.array(z.enum(["a", "b"])).meta({ delimiter: "|" }), VALIDATOR, [["a|b", ["a", "b"]], ["a|c", REFUSED]]],
  ["array of trimmed items", z.array(z.string().toUpperCase()), VALIDATOR, [["a,b", ["A", "B"]]]],
  ["nested object", z.object({ a: z.number() }), VALIDATOR, [['{"a":1}', { a: 1 }], ['{"a":"1"}', REFUSED]]],
  ["custom", z.custom((it) => it === "a"), VALIDATOR, [["a", "a"], ["b", REFUSED]]],
];

// biome-ignore format: one line per case
const VALIBOT_CASES = [
  ["string", v.pipe(v.string(), v.minLength(2)), ENGINE, [["ab", "ab"], ["a", "!min-length"], ["", "!required"]]],
  ["optional", v.optional(v.number()), ENGINE, [["2,5", 2.5], ["", ABSENT]]],
  ["nullable", v.nullable(v.boolean()), ENGINE, [["yes", true], ["", null]]],
  ["default", v.optional(v.picklist(["a", "b"]), "b"), ENGINE, [["A", "a"], ["", "b"]]],
  ["trimmed email", v.pipe(v.string(), v.trim(), v.toLowerCase(), v.email()), ENGINE, [[" A@B.de", "a@b.de"], ["a!@b.de", "!pattern"]]],
  ["date", v.date(), ENGINE, [["31.03.2026", MARCH]]],
  ["bounded date", v.pipe(v.date(), v.minValue(MARCH)), VALIDATOR, [["2026-03-31", MARCH], ["2026-03-30", REFUSED]]],
  ["ISO date", v.pipe(v.string(), v.isoDate()), ENGINE, [["31.03.2026", "2026-03-31"]]],
  ["ISO time", v.pipe(v.string(), v.isoTime()), VALIDATOR, [["14:30", "14:30"], ["14", REFUSED]]],
  ["check", v.pipe(v.number(), v.check(isEven)), VALIDATOR, [["2", 2], ["3", REFUSED]]],
  ["async check", v.pipeAsync(v.number(), v.checkAsync(async (it) => isEven(it))), VALIDATOR, [["2", 2], ["3", REFUSED]]],
  ["transform", v.pipe(v.string(), v.transform(Number), v.minValue(3)), VALIDATOR, [["3", 3], ["2", REFUSED]]],
  ["throwing transform", v.pipe(v.string(), v.transform((it) => JSON.parse(it))), VALIDATOR, [["[", REFUSED]]],
  ["second schema", v.pipe(v.string(), v.picklist(["a"])), VALIDATOR, [["a", "a"], ["b", REFUSED]]],
  ["normalize, then check", v.pipe(v.string(), v.trimStart(), v.maxLength(1)), VALIDATOR, [["  a", "a"]]],
  ["fallback", v.fallback(v.pipe(v.number(), v.minValue(1)), -1), VALIDATOR, [["2", 2], ["0", -1], ["many", -1], ["", -1]]],
];

// biome-ignore format: one line per case
const ARKTYPE_CASES = [
  ["bounds", "0 < number.integer <= 5", ENGINE, [["5", 5], ["0", "!exclusive-minimum"], ["", "!required"]]],
  ["optional", "string?", ENGINE, [["a", "a"], ["", ABSENT]]],
  ["nullable", "boolean | null", ENGINE, [["no", false], ["", null]]],
  ["default", "'a' | 'b' = 'b'", ENGINE, [["A", "a"], ["", "b"], ["c", "!enum"]]],
  ["email", "string.email", ENGINE, [["a@b.de", "a@b.de"], ["a!@b.de", "!pattern"]]],
  ["date", "Date", ENGINE, [["31.03.2026", MARCH]]],
  ["bounded date", "Date >= d'2026-03-31'", VALIDATOR, [["2026-03-31", MARCH], ["2026-03-30", REFUSED]]],
  ["bigint", "bigint", ENGINE, [["9007199254740993", 9007199254740993n]]],
  ["divisor", "number % 2", VALIDATOR, [["2", 2], ["3", REFUSED]]],
  ["regex with a flag", /^a/i, VALIDATOR, [["Ab", "Ab"], ["b", REFUSED]]],
  ["morph", "string.numeric.parse", VALIDATOR, [["2.5", 2.5], ["a", REFUSED]]],
  ["parsed date", "string.date.parse", VALIDATOR, [["2026-03-31", MARCH]]],
  ["throwing morph", type("string").pipe((it) => JSON.parse(it)), VALIDATOR, [["[", REFUSED]]],
  ["narrow", type("number").narrow(isEven), VALIDATOR, [["2", 2], ["3", REFUSED]]],
  ["array", "number[]", ENGINE, [["1, 2", [1, 2]]]],
];

for (const [library, wrap, cases] of [
  ["Zod", wrapZod, ZOD_CASES],
  ["Valibot", wrapValibot, VALIBOT_CASES],
  ["ArkType", wrapArkType, ARKTYPE_CASES],
]) {
  for (const [name, property, checker, cells] of cases) {
    test(`${library}: ${name} is checked by ${checker}`, async () => {
      const schema = wrap(property);
      const texts = cells.map(([text]) => text);
      assert.deepEqual(
        await readColumn(schema, texts),
        cells.map(([, expected]) => expected),
      );
      assert.equal(await usesValidator(schema), checker === VALIDATOR);
    });
  }
}

for (const [library, schema] of [
  ["Zod", wrapZod(z.number().default(createCounter()))],
  ["Valibot", wrapValibot(v.optional(v.number(), createCounter()))],
  ["ArkType", wrapArkType(["number", "=", createCounter()])],
]) {
  test(`${library}: a default that is a function runs for each row`, async () => {
    assert.equal(new Set(await readColumn(schema, ["", "", ""])).size, 3);
  });
}

const isOrdered = ({ n, x }) => n < x;
for (const [library, schema] of [
  ["Zod", wrapZod(z.number()).refine(isOrdered, { path: ["x"] })],
  [
    "zod/mini",
    zodMini.toJSONSchema(
      zodMini
        .object({ n: zodMini.int(), x: zodMini.number() })
        .check(zodMini.refine(isOrdered, { path: ["x"] })),
    ),
  ],
  [
    "Valibot",
    toStandardJsonSchema(
      v.pipe(v.object({ n: v.number(), x: v.number() }), v.forward(v.check(isOrdered), ["x"])),
    ),
  ],
  [
    "ArkType",
    wrapArkType("number").narrow((row, context) => isOrdered(row) || context.reject({ path: ["x"] })),
  ],
]) {
  test(`${library}: a refinement of the whole object runs`, async () => {
    assert.deepEqual(await readColumn(schema, ["1", "1"]), [1, REFUSED]);
  });
}

// biome-ignore format: one line per case
for (const [name, schema, cell, expected] of [
  ["Zod, on a check", wrapZod(z.string().min(2, "Too short")), "a", /Too short/],
  ["Zod, on a blank cell", wrapZod(z.string().min(1, "Give a name")), "", /Give a name/],
  ["Zod, of the stricter of two checks", wrapZod(z.string().min(5, "Five").min(2, "Two")), "abc", /Five/],
  ["Zod, on a type", wrapZod(z.number("Give a price")), "a", /Give a price/],
  ["Zod, on a format", wrapZod(z.email("No email")), "a", /No email/],
  ["Zod, as a function", wrapZod(z.int().max(1, { error: (issue) => `Not ${issue.input}` })), "2", /x: Not 2/],
  ["Valibot", wrapValibot(v.pipe(v.number(), v.maxValue(1, "Too many"))), "2", /Too many/],
  ["ArkType", wrapArkType(type("number < 2").configure({ message: "Too many" })), "2", /Too many/],
  ["a library's pattern", wrapZod(z.email()), "jörg@b.de", /such as ada@example.com/],
]) {
  test(`the message is the app's: ${name}`, async () => {
    const [issue] = (await validate(buildColumnCsv([cell]), { schema })).issues;
    assert.match(issue.message, expected);
    assert.equal(issue.column, "x");
  });
}

for (const [library, schema] of [
  [
    "Zod",
    z.object({ zip: z.string().meta({ title: "Postcode", description: "Five digits" }), city: z.string() }),
  ],
  [
    "Valibot",
    toStandardJsonSchema(
      v.object({
        zip: v.pipe(v.string(), v.title("Postcode"), v.description("Five digits")),
        city: v.string(),
      }),
    ),
  ],
  [
    "ArkType",
    type({
      zip: type("string").configure({ title: "Postcode", description: "Five digits" }),
      city: "string",
    }),
  ],
]) {
  test(`${library}: fields keep their order, and a title matches a header`, async () => {
    const { blob } = await convert("City,Postcode,Note\nJena,07743,new\n", { schema });
    assert.equal(await blob.text(), "zip,city\r\n07743,Jena\r\n");
    assert.equal((await resolveSchema(schema)).fields[0].description, "Five digits");
  });
}

test("another library's validator always runs", async () => {
  const input = () => ({ properties: { n: { type: "integer" }, x: { type: "number" } } });
  const validateRow = (value) =>
    isEven(value.x) ? { value } : { issues: [{ message: "Odd", path: [{ key: "x" }] }] };
  const schema = {
    "~standard": { version: 1, vendor: "other", validate: validateRow, jsonSchema: { input } },
  };
  assert.deepEqual(await readColumn(schema, ["2", "3"]), [2, REFUSED]);
});

for (const [name, schema, message] of [
  ["Valibot without its adapter", v.object({ x: v.string() }), /toStandardJsonSchema/],
  ["zod/mini", zodMini.object({ x: zodMini.string() }), /z\.toJSONSchema/],
  ["an array of rows", z.array(wrapZod(z.string())), /schema of one row/],
  ["a string schema", z.string(), /an object schema/],
]) {
  test(`${name} is a schema error that says what to give`, async () => {
    await assert.rejects(validate("x\n1\n", { schema }), { code: "schema", message });
  });
}
