import assert from "node:assert/strict";
import { test } from "node:test";
import { convert } from "csv-preflight";
import { review } from "csv-preflight/review";

const schema = {
  fields: [{ name: "id", type: "integer" }, { name: "price", type: "number" }, { name: "note" }],
};
const COUNT = 30_000;
const formatLine = (id) =>
  `${id % 1000 ? id : "x"},${id % 7 ? "1.5" : "free"},${id % 501 ? "plain" : "small, light"}`;
const text = `id,price,note\n${Array.from({ length: COUNT }, (_, index) => formatLine(index + 1)).join("\n")}\n`;
const reviewed = await review(text, { schema, maxIssues: 5 });
const allRows = await reviewed.rows().slice(0, COUNT);

test("it gives what convert gives", async () => {
  const converted = await convert(text, { schema, maxIssues: 5, onInvalid: "skip" });
  assert.deepEqual(reviewed.report.counts, converted.report.counts);
  assert.equal(await reviewed.blob.text(), await converted.blob.text());
  assert.equal(await reviewed.rejected.text(), await converted.rejected.text());
});

test("every row is there as typed, with its line", () => {
  assert.equal(allRows.length, COUNT);
  for (const [index, row] of allRows.entries())
    assert.deepEqual([row.line, row.text], [index + 2, formatLine(index + 1)]);
  assert.deepEqual(allRows[500].cells, ["501", "1.5", "small, light"]);
  assert.equal(allRows[500].repair.after, '501,1.5,"small, light"');
});

test("causes count rows, the commonest first", () => {
  const causes = reviewed.causes.map(({ code, column }) => `${column} ${code}`);
  assert.deepEqual(causes.slice(0, 2), ["price not-a-number", "id not-an-integer"]);
  assert.equal(reviewed.rows("errors").length, reviewed.report.counts.rejected);
  assert.equal(reviewed.rows("repaired").length, reviewed.report.counts.repaired);
});

for (const [filter, passes] of [
  ["all", () => true],
  ["errors", (row) => row.issues],
  ["repaired", (row) => row.repair],
  [{ code: "not-an-integer", column: "id" }, (row) => row.issues?.some(({ column }) => column === "id")],
]) {
  test(`any window of ${JSON.stringify(filter)} is that part of all rows`, async () => {
    const [list, expected] = [reviewed.rows(filter), allRows.filter(passes)];
    assert.equal(list.length, expected.length);
    for (const start of [0, 3, expected.length >> 1, expected.length - 2]) {
      assert.deepEqual(await list.slice(start, start + 9000), expected.slice(start, start + 9000));
      assert.equal(await list.positionOf(expected[start]), start);
      assert.equal(await list.positionOf({ line: expected[start].line + 1 }), start + 1);
    }
  });
}

test("it can keep only the rows with an error or a repair", async () => {
  const fields = [{ name: "id", type: "integer" }, { name: "name" }];
  const { rows, report } = await review('id,name\n1,a\nx,b\n3,c\n4,"d"e"\n', {
    schema: { fields },
    keep: "findings",
  });
  const getLines = async (filter) => (await rows(filter).slice(0, 9)).map(({ line }) => line);
  assert.deepEqual(
    [await getLines("all"), await getLines("errors"), report.counts.records],
    [[3, 5], [3], 4],
  );
  await assert.rejects(review("a\n1\n", { keep: "some" }), { code: "options" });
});
