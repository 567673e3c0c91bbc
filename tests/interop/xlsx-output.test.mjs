// The workbooks that the package writes, as openpyxl reads them, also after LibreOffice has saved them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { convert, createTemplate, validate } from "csv-preflight";
import { z } from "zod";
import {
  createRecordingSink,
  generateCsvRows,
  HEADER,
  INVALID_CSV,
  schema,
  VALID_CSV,
} from "../support/tables.mjs";
import { formatQuotedTable, saveBlob } from "./files.mjs";
import { readFirstSheet, readSheets, saveWithLibreOffice } from "./spreadsheets.mjs";

const XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";
const INVALID_FILL = "FFFFC7CE";

/** A field, a cell of the input, and the cell of the workbook. */
const CELLS = [
  [{}, "007", "007"],
  [{}, "=1+1", "=1+1"],
  [{}, "'quoted", "'quoted"],
  [{}, "1.5", "1.5"],
  [{}, "2026-03-31", "2026-03-31"],
  [{}, "TRUE", "TRUE"],
  [{}, "#N/A", "#N/A"],
  [{}, " <a> & Zoë 😀 ", " <a> & Zoë 😀 "],
  [{}, "two\nlines", "two\nlines"],
  [{}, "", null],
  [{ type: "integer" }, "-42", -42],
  [{ type: "integer" }, "999999999999999", 999999999999999],
  [{ type: "integer" }, "4111111111111111", "4111111111111111"],
  [{ type: "integer" }, "10000000000000000000", "10000000000000000000"],
  [{ type: "number", decimalChar: "," }, "1.299,50", 1299.5],
  [{ type: "number" }, "0.000123456789012345", 0.000123456789012345],
  [{ type: "number" }, "1.5e300", 1.5e300],
  [{ type: "number" }, "0.30000000000000004", "0.30000000000000004"],
  [{ type: "number" }, "NaN", "NaN"],
  [{ type: "number" }, "", null],
  [{ type: "boolean" }, "ja", true],
  [{ type: "date", format: "%d.%m.%Y" }, "01.02.2026", { temporal: "2026-02-01T00:00:00" }],
  [{ type: "date" }, "1900-03-01", { temporal: "1900-03-01T00:00:00" }],
  [{ type: "date" }, "1900-02-28", "1900-02-28"],
  [{ type: "date" }, "1850-06-15", "1850-06-15"],
  [{ type: "date" }, "9999-12-31", { temporal: "9999-12-31T00:00:00" }],
  [{ type: "time" }, "23:59:59", { temporal: "23:59:59" }],
  [{ type: "datetime" }, "2026-03-31 14:30:00.125", { temporal: "2026-03-31T14:30:00.125000" }],
  [{ type: "datetime" }, "2026-03-31 14:30:00.000001", "2026-03-31T14:30:00.000001"],
  [{ type: "datetime" }, "2026-03-31T14:30:00+02:00", "2026-03-31T12:30:00Z"],
  [{ type: "list", itemType: "integer" }, "1,2", "1,2"],
];
const fields = CELLS.map(([field], index) => ({ name: `c${index}`, ...field }));
const names = fields.map(({ name }) => name);
const output = await convert(formatQuotedTable([names, CELLS.map(([, text]) => text)]), {
  schema: { fields },
  format: "xlsx",
});

const rejectedSchema = {
  fields: [
    { name: "sku", constraints: { required: true } },
    { name: "price", type: "number", constraints: { minimum: 0 } },
    { name: "due", type: "date" },
  ],
};
const { rejected } = await convert(
  "sku;price;due\nA;0,5;25.05.2031\n007;1.250;soon\n;-2,75;04.05.2031\na;b;c;d;e\nB;1,5;26.05.2031\n",
  { schema: rejectedSchema, onInvalid: "skip", rejectedFormat: "xlsx" },
);

const templateSchema = {
  fields: [
    { name: "sku", title: "SKU", example: "007", description: "As on the label" },
    {
      name: "status",
      categories: [{ value: "active" }, { value: "closed" }],
      constraints: { required: true },
    },
    { name: "size", constraints: { enum: ["1,5", "007", "=1+1"] } },
    { name: "stock", type: "integer", constraints: { minimum: 100, maximum: 500 } },
    { name: "price", type: "number", decimalChar: "," },
    { name: "due", type: "date", format: "%d.%m.%Y", constraints: { minimum: "01.01.2030" } },
    { name: "active", type: "boolean", trueValues: ["ja"], falseValues: ["nein"] },
  ],
  primaryKey: "sku",
};
const template = await createTemplate(templateSchema, { format: "xlsx" });

const paths = [
  await saveBlob("output.xlsx", output.blob),
  await saveBlob("rejected.xlsx", rejected),
  await saveBlob("template.xlsx", template),
];
const versions = {
  "as written": paths,
  "saved by LibreOffice": saveWithLibreOffice(paths, "en-US", "xlsx"),
  "saved by LibreOffice in German": saveWithLibreOffice(paths, "de-DE", "xlsx"),
};

/** LibreOffice saves a boolean as a formula. */
const normalizeBoolean = (cell) => (cell?.formula === "=TRUE()" ? true : cell);

for (const [version, [outputPath, rejectedPath, templatePath]] of Object.entries(versions)) {
  test(`a cell is typed if that keeps its value, and else text: ${version}`, () => {
    const [{ rows }] = readSheets(outputPath);
    assert.deepEqual(
      [rows[0], rows[1].map(normalizeBoolean)],
      [names, CELLS.map(([, , expected]) => expected)],
    );
  });

  test(`rejected rows have their bad cells highlighted, with the reasons: ${version}`, () => {
    const [{ rows, fills, notes }] = readSheets(rejectedPath);
    assert.deepEqual(
      rows.map((row) => row.toSpliced(1, 1)),
      [
        ["line", "sku", "price", "due"],
        [3, "007", 1250, "soon"],
        [4, null, -2.75, { temporal: "2031-05-04T00:00:00" }],
        [5, "a;b;c;d;e", null, null],
      ],
    );
    const highlighted = Object.keys(fills).filter((address) => fills[address] === INVALID_FILL);
    assert.deepEqual(highlighted, ["E2", "C3", "D3", "C4"]);
    assert.deepEqual(Object.keys(notes), highlighted);
    assert.match(notes.D3, /at least 0/);
    assert.deepEqual([rows[1][1], rows[2][1]], [notes.E2, `${notes.C3} ${notes.D3}`]);
  });

  test(`a template has typed columns, lists and marked required columns: ${version}`, () => {
    const [{ rows, formats, fills, notes, validations }, lists] = readSheets(templatePath);
    assert.deepEqual(rows, [
      ["SKU", "status", "size", "stock", "price", "due", "active"],
      ["007", "active", "1,5", 100, 19.95, { temporal: "2030-01-01T00:00:00" }, "ja"],
    ]);
    const isMarked = (address) => formats[address].includes("*") && fills[address] !== fills.G1;
    assert.deepEqual(["A1", "B1", "C1"].map(isMarked), [true, true, false]);
    assert.deepEqual([formats.A2, formats.D2, formats.F2], ["@", "0", "yyyy\\-mm\\-dd"]);
    assert.deepEqual(notes, { A1: "As on the label" });
    const getRule = (column) =>
      Object.entries(validations).find(([range]) => range.startsWith(`${column}2:`))[1];
    assert.deepEqual(getRule("B").slice(0, 2), ["list", '"active,closed"']);
    assert.deepEqual(getRule("C").slice(0, 2), ["list", "Lists!$A$1:$A$3"]);
    assert.deepEqual(getRule("D"), ["whole", "100", "500"]);
    assert.deepEqual(getRule("F").slice(0, 2), ["date", "47484"]);
    assert.deepEqual(getRule("G").slice(0, 2), ["list", '"ja,nein"']);
    assert.deepEqual([lists.isHidden, lists.rows], [true, [["1,5"], ["007"], ["=1+1"]]]);
  });
}

// LibreOffice saves no view settings when it runs without a window.
test("the header is frozen, and so are the line and reason of a rejected row", () => {
  assert.deepEqual(
    paths.map((path) => readSheets(path)[0].firstUnfrozenCell),
    ["A2", "C2", "A2"],
  );
});

test("LibreOffice shows the cells in the user's locale", () => {
  const [path] = saveWithLibreOffice([paths[0]], "de-DE", "csv:Text - txt - csv (StarCalc):59,34,76");
  assert.match(readFileSync(path, "utf8"), /;999999999999999;.*;1299,50;.*;2026-03-31 14:30:00,125;/);
});

test("each file has the media type of a workbook, and is the same on every run", async () => {
  assert.deepEqual([output.blob.type, rejected.type, template.type], [XLSX, XLSX, XLSX]);
  const options = { schema, format: "xlsx", rejectedFormat: "xlsx" };
  const [plain, compressed] = await Promise.all([
    convert(VALID_CSV, options),
    convert(VALID_CSV, { ...options, compress: "gzip" }),
  ]);
  assert.deepEqual(gunzipSync(await compressed.blob.bytes()), Buffer.from(await plain.blob.bytes()));
  assert.equal(plain.rejected, null);
});

test("a table without rows is a header", async () => {
  const { blob } = await convert(HEADER, { schema, format: "xlsx" });
  assert.deepEqual((await readFirstSheet(blob)).rows, [["id", "name", "price"]]);
});

test("values from the app's functions keep their types", async () => {
  const validate = (row) => ({ value: { ...row, total: row.id * 1.5, isNew: row.id > 1 } });
  const { blob } = await convert(INVALID_CSV, {
    schema,
    onInvalid: "skip",
    format: "xlsx",
    rowSchema: { "~standard": { version: 1, validate } },
  });
  assert.deepEqual((await readFirstSheet(blob)).rows, [
    ["id", "name", "price", "total", "isNew"],
    [1, "Zoë", 2.5, 1.5, false],
    [2, "Bo", null, 3, true],
  ]);
});

test("a workbook is streamed to `to` in several chunks", async () => {
  const sink = createRecordingSink();
  const [source, options] = [HEADER + generateCsvRows(40_000), { schema, format: "xlsx" }];
  await convert(source, { ...options, to: sink.stream });
  assert.ok(sink.chunks.length > 2);
  assert.ok(Buffer.concat(sink.chunks).equals(await (await convert(source, options)).blob.bytes()));
});

test("a table past one of Excel's limits is an error that names it", async () => {
  const options = { format: "xlsx", inferTypes: false, header: true, delimiter: "," };
  const getDetails = (source) =>
    convert(source, options).then(
      () => "written",
      ({ code, details }) => ({ code, ...details }),
    );
  const limit = { code: "limit", limit: "format" };
  assert.equal(await getDetails(`a\n${"x".repeat(32_767)}\n`), "written");
  assert.deepEqual(await getDetails(`a\nx\n${"😀".repeat(16_384)}\n`), {
    ...limit,
    maximum: "32767",
    line: "3",
    column: "a",
  });
  const wideHeader = Array.from({ length: 16_385 }, (_, index) => `c${index}`).join(",");
  assert.deepEqual(await getDetails(`${wideHeader}\n`), { ...limit, maximum: "16384" });
  // Rows without values take the least time.
  const emptyRows = { ...options, schema: { fields: [{ name: "a" }], missingValues: ["x"] } };
  await convert(`a\n${"x\n".repeat(1_048_575)}`, emptyRows);
  await assert.rejects(
    convert(`a\n${"x\n".repeat(1_048_576)}`, emptyRows),
    /holds 1,048,575 rows.*Split the file/,
  );
});

test("a CSV template has an example row that its own schema accepts", async () => {
  const blob = await createTemplate(templateSchema);
  assert.equal(blob.type, "text/csv");
  assert.equal(
    await blob.text(),
    'SKU,status,size,stock,price,due,active\r\n007,active,"1,5",100,"19,95",01.01.2030,ja\r\n',
  );
  const required = [
    ...["string", "integer", "number", "boolean", "date", "time", "datetime", "year", "yearmonth"].map(
      (type) => ({ type }),
    ),
    ...["duration", "geopoint", "object", "array", "list", "any"].map((type) => ({ type })),
    ...["email", "uri", "uuid", "phone"].map((format) => ({ format })),
    { constraints: { minLength: 6 } },
    { constraints: { maxLength: 2 } },
    { type: "number", constraints: { exclusiveMinimum: 0, exclusiveMaximum: 1 } },
    { type: "integer", constraints: { exclusiveMaximum: -3 } },
    { type: "integer", categories: [{ value: 2, label: "two" }] },
    { type: "datetime", format: "%d/%m/%Y %H:%M", timeZone: "Europe/Berlin" },
    { type: "list", itemType: "date" },
  ].map((field, index) => ({
    ...field,
    name: `c${index}`,
    constraints: { required: true, ...field.constraints },
  }));
  const schema = { fields: required };
  const { issues, counts } = await validate(await createTemplate(schema), { schema });
  assert.deepEqual([issues, counts.accepted], [[], 1]);
});

test("a template can be made from a Zod schema", async () => {
  const blob = await createTemplate(
    z.object({ name: z.string(), plan: z.enum(["free", "pro"]), seats: z.int().min(50) }),
  );
  assert.equal(await blob.text(), "name,plan,seats\r\nText,free,50\r\n");
});

test("a template's header never runs as a formula, and bad arguments are named", async () => {
  assert.equal(await (await createTemplate({ fields: [{ name: "=1+1" }] })).text(), "'=1+1\r\nText\r\n");
  await assert.rejects(createTemplate(schema, { format: "ods" }), {
    code: "options",
    details: { option: "format" },
  });
  await assert.rejects(createTemplate({ fields: [{ name: "a", type: "money" }] }), { code: "schema" });
  await assert.rejects(createTemplate(), { code: "schema" });
});
