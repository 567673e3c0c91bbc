// Programs get every part of a message as data.

import assert from "node:assert/strict";
import { test } from "node:test";
import { validate } from "csv-preflight";
import { formatMessage } from "csv-preflight/review";
import { zipSync } from "fflate";

const CSV = "a,b\n1,2\n";

test("errors have details", async () => {
  const zip = new File([zipSync({ "a.csv": Buffer.from(CSV), "b.csv": Buffer.from(CSV) })], "all.zip");
  const wide = [new File([CSV], "a.csv"), new File(["a,b,c\n1,2,3\n"], "b.csv")];
  const longRow = `${CSV}${"3,4\n".repeat(50_000)}5,${"x".repeat(2_000_000)}\n`;
  const cases = [
    [CSV, { headerCase: "snak" }, { option: "headerCase" }],
    [CSV, { delimiter: "" }, { option: "delimiter" }],
    [CSV, { columns: ["a"] }, { option: "columns" }],
    [CSV, { keys: ["c"] }, { option: "keys" }],
    [CSV, { encoding: "utf-9" }, { option: "encoding" }],
    [CSV, { checkRows: 1 }, { option: "checkRows" }],
    [CSV, { header: 9 }, { option: "header", line: "9" }],
    [wide, { limits: { columns: 2 } }, { limit: "columns", maximum: "2", file: "b.csv" }],
    [longRow, { limits: { recordBytes: 1000 } }, { limit: "recordBytes", maximum: "1000", line: "50003" }],
    [zip, { limits: { archiveMembers: 1 } }, { limit: "archiveMembers", maximum: "1", file: "all.zip" }],
    [new File([], "a.csv"), {}, {}],
  ];
  for (const [source, options, details] of cases)
    await assert.rejects(validate(source, options), { details });
});

test("formatMessage repeats the engine's message for issues and questions", async () => {
  const fields = [
    { name: "id", constraints: { unique: true } },
    { name: "n {line}", type: "number" },
    { name: "due", type: "date" },
  ];
  const cells = ['"a\nb\u0085"', "😀".repeat(80), "😀".repeat(81), "$& {column}"];
  const csv = `id,n {line},due\n${cells.map((cell) => `A,${cell},01/02/2027\n`).join("")}`;
  const { issues, questions } = await validate(csv, { schema: { fields } });
  assert.deepEqual([...new Set(issues.map(({ code }) => code))].sort(), [
    "ambiguous",
    "duplicate",
    "not-a-number",
  ]);
  assert.deepEqual(
    questions[0].choices.map(({ date }) => date),
    ["2027-02-01", "2027-01-02"],
  );
  for (const parts of [...issues, ...questions])
    assert.equal(formatMessage({ ...parts, message: "" }), parts.message);
});

test("formatMessage replaces only the given part, and keeps the message of an unknown code", async () => {
  const schema = { fields: [{ name: "a" }, { name: "b", type: "integer" }] };
  const [issue] = (await validate("a,b\n1,b\n", { schema, header: 1 })).issues;
  assert.match(
    formatMessage({ ...issue, line: "7 of x.csv", column: "B" }),
    /^Line 7 of x\.csv has "b" in column "B"/,
  );
  assert.equal(formatMessage({ ...issue, code: "constructor" }), issue.message);
});
