// The workbooks that the package writes are read again with no changed value, also after LibreOffice has saved them.

import assert from "node:assert/strict";
import { openAsBlob } from "node:fs";
import { test } from "node:test";
import { convert, createTemplate, outputSchema, validate } from "csv-preflight";
import { readAllRows } from "../support/tables.mjs";
import { formatQuotedTable, saveBlob } from "./files.mjs";
import { readSheets, saveWithLibreOffice } from "./spreadsheets.mjs";

const TEXTS = [
  ...[
    "007",
    "=1+1",
    "'=typed",
    "'plain",
    "+49 30 123",
    "@home",
    "-",
    '="007"',
    "1.250",
    "01/02/2026",
    "TRUE",
    "#N/A",
  ],
  ...["_x000D_", "a\u0001b\u001f", "tab\there", "two\nlines", " padded ", "a<b&c", "Zoë 😀"],
  "x".repeat(32_767),
];
/** Each has a field, a cell that proves the column's format, and cells that depend on that proof or are hard to store. */
const COLUMNS = {
  text: [{}, "a", TEXTS],
  amount: [
    { type: "number" },
    "1.000.000,5",
    ["1.250", "-2,750", "0,000001", "12.345.678.901.234.567,25", ""],
  ],
  price: [{ type: "number", decimalChar: ",", groupChar: "." }, "1 €", ["1.250 €", "19,95 €"]],
  id: [
    { type: "integer", as: "bigint" },
    "1",
    ["4111111111111111", "12345678901234567890", "999999999999999", "-7"],
  ],
  due: [
    { type: "date" },
    "25/05/2031",
    ["04/05/2031", "01/02/1850", "28/02/1900", "01/03/1900", "13/12/1999"],
  ],
  born: [{ type: "date", format: "%m-%d-%Y" }, "01-02-2000", ["01-02-1850", "03-04-2005"]],
  seen: [
    { type: "datetime" },
    "2026-01-01 00:00:00",
    [
      "2026-03-31T14:30:00+02:00",
      "2026-03-31 23:59:59.999",
      "2026-03-31 00:00:00",
      "2026-03-31 14:30:00.123456",
    ],
  ],
  local: [
    { type: "datetime", timeZone: "Europe/Berlin" },
    "2026-01-01 00:00:00",
    ["2026-10-25T02:30:00+01:00", "2026-07-01 12:00:00"],
  ],
  start: [{ type: "time" }, "10:00:00", ["00:00:00", "23:59:59", "9:05 PM"]],
  active: [{ type: "boolean", trueValues: ["J"], falseValues: ["N"] }, "J", ["J", "N"]],
  rank: [{ type: "integer", missingValues: ["n/a"], default: 5 }, "1", ["n/a", "2", "3"]],
  tags: [{ type: "list" }, "a", ["a,007", "b"]],
};
const fields = [
  { name: "count", type: "integer" },
  ...Object.entries(COLUMNS).map(([name, [field]]) => ({ name, ...field })),
  { name: "twice", type: "integer", derive: { add: ["count", "count"] } },
];
const options = { schema: { fields }, valueMap: { rank: { 2: 3, 3: 4 } } };

/** A file with `count` in its hard rows. Accepted rows before them prove the formats. */
function createFile(count) {
  const columns = Object.values(COLUMNS);
  const proofs = Array(10).fill(["1", ...columns.map(([, proof]) => proof)]);
  const rows = TEXTS.map((_, row) => [count, ...columns.map(([, , cells]) => cells[row % cells.length])]);
  return formatQuotedTable([["count", ...Object.keys(COLUMNS)], ...proofs, ...rows], ";");
}

const expectedRows = await readAllRows(createFile("7"), options);
const { rejected } = await convert(createFile("many"), {
  ...options,
  onInvalid: "skip",
  rejectedFormat: "xlsx",
});
const output = await convert(createFile("7"), { ...options, format: "xlsx" });
const templateSchema = {
  fields: fields.map((field) => ({ ...field, constraints: { required: !field.derive } })),
};

const paths = [
  await saveBlob("rejected.xlsx", rejected),
  await saveBlob("output.xlsx", output.blob),
  await saveBlob("template.xlsx", await createTemplate(templateSchema, { format: "xlsx" })),
];
const versions = {
  "as written": paths,
  "saved by LibreOffice": saveWithLibreOffice(paths, "en-US", "xlsx"),
  "saved by LibreOffice in German": saveWithLibreOffice(paths, "de-DE", "xlsx"),
};

for (const [version, [rejectedPath, outputPath, templatePath]] of Object.entries(versions)) {
  test(`corrected rows have the values of a corrected original: ${version}`, async () => {
    const edits = [{ column: "count", from: "many", value: "7" }];
    assert.deepEqual(
      await readAllRows(await openAsBlob(rejectedPath), { ...options, edits }),
      expectedRows.slice(10),
    );
  });

  test(`the output has the values of its source: ${version}`, async () => {
    const schema = await outputSchema(options.schema);
    assert.deepEqual(await readAllRows(await openAsBlob(outputPath), { schema }), expectedRows);
  });

  test(`a template is valid as it is: ${version}`, async () => {
    const { issues, questions, counts } = await validate(await openAsBlob(templatePath), {
      schema: templateSchema,
    });
    assert.deepEqual([issues, questions, counts.accepted], [[], [], 1]);
  });
}

const simpleSchema = { fields: [{ name: "count", type: "integer" }, { name: "note" }] };

async function saveRejected(source, extraOptions) {
  const result = await convert(source, {
    schema: simpleSchema,
    onInvalid: "skip",
    rejectedFormat: "xlsx",
    ...extraOptions,
  });
  return saveBlob(`${crypto.randomUUID()}.xlsx`, result.rejected);
}

const listIssues = async (path) =>
  (await validate(await openAsBlob(path), { schema: simpleSchema })).issues.map(
    ({ line, code }) => `${line} ${code}`,
  );

test("the rows of several files are corrected in one workbook, and an unsplit record is rejected until then", async () => {
  const files = [
    new File(["count,note\n1,a\nmany,007\n"], "a.csv"),
    new File(["count,note\n2,b\n3,c,d,e\n"], "b.csv"),
  ];
  const path = await saveRejected(files, { strict: true });
  assert.deepEqual(await listIssues(path), ["2 not-an-integer", "3 unsplit-record"]);
  const [{ rows }] = readSheets(path, { D2: 7, D3: 3, E3: "c,d,e" });
  assert.deepEqual(
    rows.map((row) => row.slice(0, 2)),
    [
      ["file", "line"],
      ["a.csv", 3],
      ["b.csv", 3],
    ],
  );
  assert.deepEqual(await readAllRows(await openAsBlob(path), { schema: simpleSchema }), [
    { count: 7, note: "007" },
    { count: 3, note: "c,d,e" },
  ]);
});

// LibreOffice alters these when it saves them.
test("carriage returns and overlapping escapes are kept", async () => {
  const notes = ["a\r\nb", "a\rb", "_x005F_x0041_", "_x0041\u0001", "_x0041\r", "\uffff"];
  const path = await saveRejected(
    formatQuotedTable([["count", "note"], ...notes.map((note) => ["many", note])]),
  );
  const edits = [{ column: "count", from: "many", value: "7" }];
  const rows = await readAllRows(await openAsBlob(path), { schema: simpleSchema, edits });
  assert.deepEqual(
    rows.map(({ note }) => note),
    notes,
  );
});

test("without a schema, the columns for line and reason are left out too", async () => {
  const fields = { count: { type: "integer", messages: { type: "Enter a count." } } };
  const path = await saveRejected("count,note\n1,a\nmany,b\n", { schema: undefined, fields });
  assert.equal(readSheets(path, { C2: 7 })[0].rows[1][1], "Line 3: Enter a count.");
  assert.deepEqual(await readAllRows(await openAsBlob(path)), [{ count: 7, note: "b" }]);
});

test("a cell that is too long, or that had an error value, is rejected again instead of changed", async () => {
  const path = await saveRejected(`count,note\nmany,${"x".repeat(32_768)}\n`);
  assert.match(readSheets(path)[0].rows[1][1], /too long for a workbook/);
  const secondPath = await saveRejected(await openAsBlob(path));
  for (const each of [path, secondPath, ...saveWithLibreOffice([path], "de-DE", "xlsx")])
    assert.deepEqual(await listIssues(each), ["2 not-an-integer", "2 cell-error"]);
});

test("a workbook's number keeps its value in rejected rows, also beside a converter", async () => {
  const getSchema = (...fields) => ({ fields: [{ name: "key" }, ...fields] });
  const amount = { name: "amount", type: "number" };
  const { blob } = await convert("key,amount\na,1.125\n", { schema: getSchema(amount), format: "xlsx" });
  const options = {
    schema: getSchema({ ...amount, decimalChar: ",", groupChar: "." }),
    converters: { amount: (text) => text },
  };
  for (const rejectedFormat of ["csv", "xlsx"]) {
    const checkRows = () => [{ row: 0, message: "Withdrawn" }];
    const { rejected } = await convert(blob, { ...options, checkRows, rejectedFormat, onInvalid: "skip" });
    assert.deepEqual((await validate(rejected, options)).head, [{ key: "a", amount: 1.125 }], rejectedFormat);
  }
});
