import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, outputSchema, read, validate, validateCells, validateRows } from "csv-preflight";
import { formatMessage, review } from "csv-preflight/review";

const schema = {
  fields: [
    { name: "status", categories: [{ value: "active", aliases: ["A"] }, { value: "closed" }] },
    { name: "country", format: "country", default: "DE" },
    { name: "credit", type: "number", output: false },
    { name: "debit", type: "number", output: false },
    {
      name: "amount",
      derive: { subtract: ["credit", "debit"] },
      warnings: { maximum: 100 },
      messages: { maximum: "That is a lot." },
    },
  ],
};
const valueMap = { status: { Zu: "closed" } };
const csv = "status;credit;debit\nActive ;0,30;0,10\nZu;500,00;\na;x;1,00\nAktiv;;2,50\n";
const accepted = [
  { status: "active", country: "DE", amount: 0.2 },
  { status: "closed", country: "DE", amount: 500 },
];

test("each output has the written fields, and the settings repeat it", async () => {
  const { blob, report } = await convert(csv, { schema, valueMap, onInvalid: "skip" });
  assert.equal(await blob.text(), "status,country,amount\r\nactive,DE,0.20\r\nclosed,DE,500.00\r\n");
  assert.deepEqual(report.columns[0].unmatchedValues, [{ value: "Aktiv", count: 1, suggestion: "active" }]);
  const json = await convert(csv, { ...report.settings, format: "json" });
  assert.deepEqual(JSON.parse(await json.blob.text()), accepted);
  assert.deepEqual((await Array.fromAsync(read(csv, report.settings))).flat(), accepted);
  assert.deepEqual((await validate(blob, { schema: outputSchema(schema) })).head, accepted);
  assert.deepEqual((await validateRows(accepted, { schema })).rows, accepted);
});

test("review rows have derived values, defaults and warnings", async () => {
  const edits = [{ line: 2, column: "debit", value: "0,25" }];
  const reviewed = await review(csv, { schema, valueMap, edits });
  assert.deepEqual(
    (await reviewed.rows().slice(0, 4)).map(({ cells }) => cells),
    [
      ["Active ", "DE", "0,30", "0,25", "0.05"],
      ["Zu", "DE", "500,00", "", "500.00"],
      ["a", "DE", "x", "1,00", ""],
      ["Aktiv", "DE", "", "2,50", "-2.50"],
    ],
  );
  for (const keep of ["all", "findings"]) {
    const rows = (await review(csv, { schema, valueMap, keep })).rows("warnings");
    const [{ line, issues, warnings }] = await rows.slice(0, 1);
    assert.deepEqual([rows.length, line, issues, warnings[0].column], [1, 3, undefined, "amount"]);
    assert.equal(formatMessage({ ...warnings[0], line: 9 }), "That is a lot.");
  }
});

test("validateCells gives the derived values of a rejected row too", async () => {
  const cells = { status: "Aktiv", credit: "200.5", debit: "0.25", amount: "outdated" };
  const { columns, issues } = await validateCells(cells, { schema });
  assert.deepEqual(
    columns.map(({ value }) => value),
    [undefined, "DE", undefined, undefined, "200.25"],
  );
  assert.deepEqual(
    issues.map(({ severity, column }) => `${severity} ${column}`),
    ["error status", "warning amount"],
  );
});

test("converters run between valueMap and matching, and checkRows sees unwritten fields", async () => {
  const seen = [];
  const report = await validate("status,credit,debit\nZu,3 Taler,1\n", {
    schema,
    valueMap,
    converters: { status: (text) => text.toUpperCase(), credit: (text) => Number.parseFloat(text) },
    checkRows: (rows) => void seen.push(...rows),
  });
  assert.deepEqual(report.head, [{ status: "closed", country: "DE", amount: 2 }]);
  assert.deepEqual(seen, [{ ...report.head[0], credit: 3, debit: 1 }]);
  await assert.rejects(validate(csv, { schema, converters: { amount: Number } }), { code: "options" });
});

test("names match in any Unicode form", async () => {
  const fields = [
    { name: "country", format: "country" },
    { name: "place", constraints: { enum: ["Café"] } },
  ];
  const { head } = await validate("country,place\nO\u0308STERREICH,CAFE\u0301\n日本,Ｃａｆé\n", {
    schema: { fields },
  });
  assert.deepEqual(head, [
    { country: "AT", place: "Café" },
    { country: "JP", place: "Café" },
  ]);
});
