// Python's frictionless reads the same values with our inferred schemas, and rejects the same rows.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, outputSchema, validate } from "csv-preflight";
import { formatQuotedTable } from "./files.mjs";
import { runPython } from "./python.mjs";

/** Columns as exports have them, each with the type that should be inferred. Grouped integers are left
 * out: frictionless ignores an integer's `groupChar`. */
const INFERENCE_CASES = [
  ["integer", "1", "-20", "NA"],
  ["number", "1.5", "1e-05"],
  ["number", "1.299,50", "0,25"],
  ["number", "1 299.50", "3.25"],
  ["boolean", "true", "FALSE"],
  ["boolean", "Yes", "no"],
  ["string", "00123", "45"],
  ["string", "01/02/2026", "03/04/2026"],
  ["date", "2026-12-31", "NULL"],
  ["date", "31.12.2026", "1.2.2026"],
  ["date", "12/31/26", "1/2/19"],
  ["date", "05-MAR-2026", "01-May-2026"],
  ["date", "Friday, May 1, 2026", "Monday, June 15, 2026"],
  ["time", "09:30", "23:55"],
  ["time", "9:30 PM", "12:00 AM"],
  ["datetime", "2026-12-31T09:30:00Z", "2026-12-31T09:30:00+05:30"],
  ["datetime", "2026-12-31 09:30:00.123456", "2026-01-02 00:00:00.000001"],
  ["datetime", "31/12/2026 9:30 -0500", "01/02/2026 10:00 +0100"],
];

/** A field, cells that are valid, and cells that are not. */
const VALIDATION_CASES = [
  [{ type: "integer" }, ["0", "-12", "+7", "007"], ["1.5", "1,000", "x", "1e3"]],
  [{ type: "integer", bareNumber: false }, ["95%", "EUR 95"], ["none"]],
  [{ type: "integer", constraints: { unique: true } }, ["1", "2", null, null], ["01"]],
  [{ type: "number" }, ["1.50", "-.5", "1E3", "NaN", "INF", "-INF"], ["1,5", "1.2.3", "$5", "(1)"]],
  [{ type: "number", decimalChar: ",", groupChar: "." }, ["1.299,50", "7"], ["1,2,3"]],
  [{ type: "number", constraints: { minimum: 0, maximum: 1.5 } }, ["0", "1.50"], ["-0.01", "1.51", "NaN"]],
  [{ type: "boolean" }, ["true", "False", "TRUE", "1", "0"], ["yes", "tRUE", "2"]],
  [{ type: "boolean", trueValues: ["ja"], falseValues: ["nein"] }, ["ja", "nein"], ["true", "Ja"]],
  [{ type: "string", constraints: { required: true } }, ["a"], [null]],
  [{ type: "integer", missingValues: ["-"] }, ["-", "1"], [null]],
  [{ type: "string", constraints: { minLength: 2, maxLength: 3 } }, ["ab", "é🙂ü"], ["🙂", "abcd"]],
  [{ type: "string", constraints: { pattern: "[A-Z]{2}\\d+" } }, ["AB1"], ["xAB1", "AB1x", "ab1"]],
  [{ type: "string", constraints: { enum: ["S", "M"] } }, ["S", "M"], ["s", "L"]],
  [
    { type: "string", format: "email" },
    ["ann.lee+x@example.co.uk"],
    ["ann@", "ann@example", "a b@example.com"],
  ],
  [{ type: "string", format: "uri" }, ["https://example.com/a?b=c", "mailto:a@example.com"], ["example.com"]],
  [{ type: "string", format: "uuid" }, ["123e4567-e89b-42d3-a456-426614174000"], ["123e4567", "x"]],
  [{ type: "string", format: "binary" }, ["aGk=", "aGVsbG8h"], ["aGk"]],
  [{ type: "date" }, ["2024-02-29", "0001-01-01"], ["2023-02-29", "31.12.2026", "2026-12-31T00:00:00"]],
  [{ type: "date", format: "%Y-%W-%w" }, ["2026-10-0", "2026-00-4"], ["2026-54-1", "2026-10-7"]],
  [{ type: "time", format: "%M:%S" }, ["03:45", "59:59"], ["60:00", "1:02:03"]],
  [{ type: "year", constraints: { minimum: 0 } }, ["2026", "0476"], ["26"]],
  [
    { type: "array", arrayItem: { type: "integer", constraints: { minimum: 1 } } },
    ["[1,2]", "[]", '["3"]'],
    ["[0]", "[1.5]", '["a"]'],
  ],
  [{ type: "date", format: "%d/%m/%y" }, ["31/12/26", "1/2/69"], ["12/31/26", "31/12/2026", "2026-12-31"]],
  [{ type: "date", format: "%d %b %Y" }, ["05 MAR 2026"], ["05 March 2026", "05 Okt 2026"]],
  [{ type: "date", constraints: { minimum: "2026-01-01" } }, ["2026-01-01"], ["2025-12-31"]],
  [{ type: "time" }, ["00:00:00", "23:59:59"], ["9:30", "09:30", "25:00:00", "09:30:60"]],
  [{ type: "time", format: "%I:%M %p" }, ["12:00 AM", "9:05 pm"], ["13:00 PM", "09:05"]],
  [
    { type: "datetime" },
    ["2026-01-26T15:00:00", "2026-01-26T15:00:00.300-05:00"],
    ["2026-01-26", "2026-01-26T15:00"],
  ],
  [{ type: "year" }, ["2026"], ["26", "20261"]],
  [{ type: "yearmonth" }, ["2026-12"], ["2026-13", "2026", "12/2026"]],
  [{ type: "duration" }, ["P1Y2M3DT4H5M6.5S", "PT36H"], ["1 day", "P1H"]],
  [{ type: "geopoint" }, ["13.4, 52.5", "-180,90"], ["13.4", "52.5, 113.4"]],
  [{ type: "geopoint", format: "array" }, ["[13.4, 52.5]"], ["[13.4]", "13.4, 52.5"]],
  [{ type: "geopoint", format: "object" }, ['{"lon": 1, "lat": 2}'], ['{"lon": 1}']],
  [{ type: "object" }, ['{"a": [1]}'], ["[]", "{a: 1}"]],
  [{ type: "array", constraints: { maxLength: 2 } }, ["[]", "[[1, 2, 3], 4]"], ["{}", "[1, 2, 3]"]],
  [{ type: "geojson" }, ['{"type": "Point", "coordinates": [1, 2]}'], ['{"type": "Point"}', "{}"]],
];

/** The cells beside a column of ids, so that no row is blank. */
const table = (cells) =>
  formatQuotedTable([["id", "cell"], ...cells.map((cell, index) => [`r${index}`, cell])]);
const lines = (numbers) => [...new Set(numbers)].sort((one, other) => one - other);

test("it reads what we read, from the file with its inferred schema and from the output", async () => {
  const tables = [];
  const expected = [];
  for (const [type, ...cells] of INFERENCE_CASES) {
    const { blob, report } = await convert(table(cells));
    assert.equal(report.schema.fields[1].type, type, cells[0]);
    tables.push({ csv: table(cells), schema: report.schema });
    tables.push({ csv: await blob.text(), schema: await outputSchema(report.schema) });
    expected.push({ errors: [], rows: report.head }, { errors: [], rows: report.head });
  }
  const read = runPython("run_frictionless.py", tables);
  const withTable = (outcome, index) => ({ ...tables[index], ...outcome });
  assert.deepEqual(read.map(withTable), expected.map(withTable));
});

test("it rejects the rows that strict rejects", async () => {
  const cases = VALIDATION_CASES.map(([field, valid, invalid]) => ({
    csv: table([...valid, ...invalid]),
    schema: {
      fields: [
        { name: "id", type: "string" },
        { name: "cell", ...field },
      ],
    },
    bad: invalid.map((_, index) => 2 + valid.length + index),
  }));
  const fields = ["id", "part", "parent"].map((name) => ({ name, type: "integer" }));
  const foreignKeys = [{ fields: ["parent"], reference: { resource: "", fields: ["id"] } }];
  cases.push(
    { csv: "id,part,parent\n1,1,\n1,2,\n01,2,\n", schema: { fields, primaryKey: ["id", "part"] }, bad: [4] },
    { csv: "id,part,parent\n1,1,2\n2,1,\n3,1,9\n", schema: { fields, foreignKeys }, bad: [4] },
    { csv: "id,part,parent\n1,1,1\n2,1\n3,1,1,1\n4,1,1\n", schema: { fields }, bad: [3, 4] },
  );
  const theirs = runPython(
    "run_frictionless.py",
    cases.map(({ csv, schema }) => ({ csv, schema })),
  );
  const disagreements = [];
  for (const [index, { csv, schema, bad }] of cases.entries()) {
    const { issues } = await validate(csv, { schema, strict: true });
    const ours = lines(issues.filter(({ severity }) => severity === "error").map(({ line }) => line));
    const others = lines(theirs[index].errors.map(([line]) => line));
    if (`${ours}` !== `${bad}` || `${others}` !== `${bad}`) disagreements.push({ csv, bad, ours, others });
  }
  assert.deepEqual(disagreements, []);
});
