import assert from "node:assert/strict";
import { test } from "node:test";
import { validate, validateCells } from "csv-preflight";
import { review } from "csv-preflight/review";

const schema = {
  fields: [
    { name: "sku", constraints: { required: true, pattern: "[A-Z].*" } },
    { name: "price", type: "number", constraints: { maximum: 100 } },
    { name: "due", type: "date" },
  ],
};
const listIssues = ({ issues }) => issues.map(({ code, column }) => `${code}:${column}`);

test("a cell gets the same value and issues as the same edit of the whole file", async () => {
  const csv = "sku;price;due\nA;2,50;31.01.2027\nB;3,75;28.02.2027\n";
  const { settings } = (await review(csv, { schema })).report;
  const cases = {
    sku: ["", "b", '"B', 'B";\n,', "Bä😀"],
    price: ["1,250", "1.250", "1.5", "free", "", " 7 ", "101"],
    due: ["01.02.2027", "2027-02-01", "31.02.2027", "soon"],
  };
  for (const [column, values] of Object.entries(cases)) {
    for (const value of values) {
      const whole = await validate(csv, { schema, edits: [{ line: 3, column, value }] });
      const cells = { due: "28.02.2027", sku: "B", price: "3,75", [column]: value };
      const single = await validateCells(cells, { ...settings, line: 3 });
      assert.deepEqual(
        [single.issues, single.head],
        [whole.issues, whole.head.slice(1)],
        `${column}=${value}`,
      );
    }
  }
});

test("without a schema no type is inferred, so no text is rejected", async () => {
  const cells = { a: "text", b: "1,250", c: "01/02/2027", d: "5" };
  const report = await validateCells(cells);
  assert.deepEqual([report.issues, report.questions, report.head], [[], [], [cells]]);
});

test("absent and unknown columns follow the schema and extraColumns", async () => {
  const cases = [
    [{ sku: "A" }, {}, []],
    [{ price: "1" }, {}, ["required-column:sku"]],
    [{ sku: "A", note: "x" }, {}, ["extra-column:note"]],
    [{ sku: "A", note: "x" }, { extraColumns: "ignore" }, []],
  ];
  for (const [cells, options, expected] of cases) {
    assert.deepEqual(listIssues(await validateCells(cells, { schema, ...options })), expected);
  }
  const { head } = await validateCells({ note: "x", sku: "A" }, { schema, extraColumns: "keep" });
  assert.deepEqual(head, [{ sku: "A", price: null, due: null, note: "x" }]);
});

test("keys, edits and glob of the run do not apply to one row", async () => {
  const foreignKeys = [{ fields: ["parent"], reference: { fields: ["id"] } }];
  const report = await validateCells(
    { id: "a", parent: "b" },
    {
      schema: { fields: [{ name: "id" }, { name: "parent" }], foreignKeys },
      edits: [{ line: 1, column: "id", value: "edited" }],
      glob: "orders-*.csv",
      file: "a.csv",
    },
  );
  assert.deepEqual([report.issues, report.head], [[], [{ id: "a", parent: "b" }]]);
});

test("file selects its own settings, and callbacks get the row's line", async () => {
  const files = { "a.zip/us.txt": { answers: { "date-order:due": "month-first" } } };
  const lines = [];
  const converters = { sku: (text, { line }) => lines.push(line) && text.toUpperCase() };
  const options = { schema, files, converters, file: "a.zip/us.txt", line: 7 };
  const { head } = await validateCells({ sku: "a", due: "01/02/2027" }, options);
  assert.deepEqual([head, lines], [[{ sku: "A", price: null, due: "2027-01-02" }], [7]]);
  const [issue] = (await validateCells({ sku: "a", price: "x" }, options)).issues;
  assert.deepEqual([issue.file, issue.line], ["a.zip/us.txt", 7]);
});

test("invalid arguments are errors", async () => {
  for (const cells of [undefined, {}, ["A"], "A", { price: 1 }]) {
    await assert.rejects(validateCells(cells, { schema }), { code: "options" });
  }
  await assert.rejects(validateCells({ sku: "A" }, { line: 0 }), { details: { option: "line" } });
});
