// The modules that are loaded on demand, through the built package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, validate } from "csv-preflight";

const quoteCell = (cell) => `"${cell.replaceAll('"', '""')}"`;

/** Returns the value or the issue of each cell under `field`. */
async function validateCells(field, cells, options = {}) {
  const schema = { fields: [{ name: "x", ...field }] };
  const csv = ["x", ...cells.map(quoteCell), ""].join("\n");
  const { issues, head } = await validate(csv, { schema, header: true, head: cells.length, ...options });
  return cells.map((_, row) => issues.find((issue) => issue.line === row + 2) ?? head.shift().x);
}

async function assertColumn(field, cases, options) {
  const cells = cases.map(([cell]) => cell);
  const results = await validateCells(field, cells, options);
  assert.deepEqual(
    results.map((result, row) => [cells[row], result.code ? `!${result.code}` : result]),
    cases,
  );
}

const assertSchemaError = (field, message) =>
  assert.rejects(validateCells(field, ["1"]), { code: "schema", message });

test("a pattern is checked on short and long cells, in every batch", async () => {
  const cells = Array.from({ length: 30_000 }, (_, row) => "é".repeat(row % 40) + (row % 997 ? "1" : "!"));
  const results = await validateCells({ constraints: { pattern: "\\p{Ll}*\\d" } }, cells);
  assert.deepEqual(
    results.map((result) => result.code ?? result),
    cells.map((cell) => (cell.endsWith("!") ? "pattern" : cell)),
  );
  await assertSchemaError({ constraints: { pattern: "(?<=a)b" } }, /"x".*look-behind/);
});

const withSchema = (jsonSchema) => ({ type: "object", constraints: { jsonSchema } });

test("jsonSchema says where and why", async () => {
  const field = withSchema({
    required: ["size"],
    properties: {
      size: { $ref: "#/$defs/size" },
      code: { pattern: "^(a+)+$" },
      mail: { format: "email" },
      either: { anyOf: [{ type: "null" }, { type: "string" }] },
    },
    $defs: { size: { type: "integer", minimum: 1 } },
  });
  const cases = [
    [{ size: 2 }, undefined],
    [{}, "missing properties 'size'"],
    [{ size: "2" }, "at /size, want integer, but got string"],
    [{ size: 0, mail: "jo" }, "at /mail, 'jo' is not valid email: missing @"],
    [{ size: 1, either: 1 }, "at /either, anyOf failed"],
    [
      { size: 1, code: `${"a".repeat(60)}b` },
      `at /code, '${"a".repeat(60)}b' does not match pattern '^(a+)+$'`,
    ],
  ];
  const results = await validateCells(
    field,
    cases.map(([value]) => JSON.stringify(value)),
  );
  assert.deepEqual(
    results.map((result) => result.details?.reason),
    cases.map(([, reason]) => reason),
  );
});

test("a jsonSchema that can't be enforced is rejected", async () => {
  await assertSchemaError(withSchema({ type: "whole" }), /at \/type/);
  await assertSchemaError(withSchema({ $ref: "other.json" }), /refers to other\.json, and nothing is loaded/);
  await assertSchemaError(withSchema({ $ref: "#/$defs/none" }), /not found/);
  await assertSchemaError(withSchema({ properties: { a: { pattern: "(?=a)" } } }), /look-around/);
});

test("phone numbers become E.164", async () => {
  const cases = [
    ["020 7946 0958", "+442079460958"],
    ["+44 (0)20 7946-0958", "+442079460958"],
    ["0049 30 901820", "+4930901820"],
    ["+1 (213) 373-4253", "+12133734253"],
    ["(+44) 20 7946 0958", "+442079460958"],
    ["\u202A+44\u00A020 7946 0958\u202C", "+442079460958"],
    ["+491234", "!not-a-phone-number"],
    ["call 020 7946 0958", "!not-a-phone-number"],
    ["020 7946 0958 ext. 12", "!not-a-phone-number"],
    ["020 7946 0958 / 020 7946 0959", "!not-a-phone-number"],
  ];
  await assertColumn({ format: "phone", region: "GB" }, cases);
  await assertColumn({ format: "phone" }, cases, { region: "gb" });
  await assertColumn({ format: "phone" }, [["020 7946 0958", "!not-a-phone-number"], cases[3]]);
  await assertSchemaError({ format: "phone", region: "UK" }, /UK/);
});

test("time zones come from Intl", async () => {
  const cases = [
    ["America/New_York", "2024-07-01 12:00:00", "2024-07-01T16:00:00Z"],
    ["America/New_York", "1880-01-01 12:00:00", "1880-01-01T16:56:02Z"],
    ["Europe/London", "2024-01-01 12:00:00", "2024-01-01T12:00:00Z"],
    ["Asia/Kathmandu", "2024-01-01 12:00:00", "2024-01-01T06:15:00Z"],
    ["America/St_Johns", "2024-01-01 12:00:00", "2024-01-01T15:30:00Z"],
    ["Etc/GMT+5", "2024-01-01 12:00:00", "2024-01-01T17:00:00Z"],
    ["UTC", "0001-01-01 12:00:00", "0001-01-01T12:00:00Z"],
  ];
  for (const [timeZone, ...pair] of cases) await assertColumn({ type: "datetime", timeZone }, [pair]);
  for (const timeZone of ["Europe/Berlim", "CST", "+01:00"]) {
    await assertSchemaError({ type: "datetime", timeZone }, /zone/i);
  }
});

const latin1 = (text) => Buffer.from(text, "latin1");

test("the last rows of a stream select the encoding of the first", async () => {
  const table = (last) => `id,name\r\n${"1,Jürgen Weiß\r\n2,Köln\r\n".repeat(60_000)}3,${last}\r\n`;
  const bytes = latin1(table("\xA3\xF3d\x9F Ma\xB3gorzata"));
  const options = { inferTypes: false, answers: { encoding: "windows-1250" }, compress: "gzip" };
  const { blob } = await convert(new Blob([bytes]).stream(), options);
  const text = await new Response(blob.stream().pipeThrough(new DecompressionStream("gzip"))).text();
  assert.ok(text === table("Łódź Małgorzata"));
});

test("other encodings are read, by concurrent calls too", async () => {
  const rows = (name) => `id,name\r\n${`1,${name}\r\n`.repeat(40_000)}`;
  const cases = [
    [latin1(rows("Gebühr \x80 \x84Süd\x93")), {}, rows("Gebühr € „Süd“")],
    [latin1(rows("\xC8\xE2\xE0\xED \xCF\xE5\xF2\xF0\xEE\xE2")), {}, rows("Иван Петров")],
    [Buffer.from(`\uFEFF${rows("Łódź 😀")}`, "utf16le"), {}, rows("Łódź 😀")],
    [latin1(rows("\x8C\x63")), { encoding: "euc-kr" }, rows("똠")],
  ];
  const check = async ([bytes, options, expected]) => {
    const { blob } = await convert(bytes, options);
    assert.ok((await blob.text()) === expected, expected.slice(0, 30));
  };
  await Promise.all(cases.map(check));
});

test("two plausible encodings are a question, and bad bytes an issue", async () => {
  const pounds = latin1("item,price\nLamp,none\nDesk,£12.50\nMat,£3.10\n");
  const { questions, issues } = await validate(pounds);
  assert.deepEqual(questions[0].choices, [
    { id: "windows-1252", label: "Western European (windows-1252)", example: "£12.50" },
    { id: "windows-1250", label: "Central European (windows-1250)", example: "Ł12.50" },
  ]);
  assert.equal(issues[0].line, 3);
  assert.equal((await validate(pounds, { region: "GB" })).head[1].price, "£12.50");

  const truncated = await validate(latin1("id,name\n1,\x93\x8C\n2,\x93\n"), { encoding: "shift_jis" });
  assert.deepEqual(
    truncated.issues.map(({ line, code }) => [line, code]),
    [[3, "invalid-bytes"]],
  );
});
