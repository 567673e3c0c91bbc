import assert from "node:assert/strict";
import { test } from "node:test";
import { preview, validate } from "csv-preflight";
import { zipSync } from "fflate";

const schema = { fields: [{ name: "sku" }, { name: "price", type: "number" }] };

test("lines have their physical numbers, whatever the line ends and the encoding", async () => {
  const text = '\ufeffTitle\r\n\r\nsku;note\rA;"ä\nb"\nB;c';
  const expected = [
    [1, "Title"],
    [3, "sku;note"],
    [4, 'A;"ä'],
    [5, 'b"'],
    [6, "B;c"],
  ];
  for (const encoding of ["utf8", "utf16le"]) {
    const { lines } = await preview(Buffer.from(text, encoding));
    assert.deepEqual(
      lines.map(({ line, text }) => [line, text]),
      expected,
      encoding,
    );
  }
});

test("samples are distinct, not empty, and include columns that the schema lacks", async () => {
  const csv = 'note,SKU,price\n,A,1\n"x,""y""",B,1\n,C,2\n,D,1\n';
  const start = await preview(new File([csv], "a.csv"), { schema });
  assert.equal(start.file, "a.csv");
  assert.deepEqual(start.fileColumns, [
    { name: "note", index: 0, samples: ['x,"y"'] },
    { name: "SKU", index: 1, samples: ["A", "B", "C"] },
    { name: "price", index: 2, samples: ["1", "2"] },
  ]);
  const report = await validate(csv, { schema });
  assert.deepEqual([start.columns, start.settings], [report.columns, report.settings]);
});

test("a file with only a header has columns without samples", async () => {
  const { fileColumns } = await preview("sku,price\n", { schema });
  assert.deepEqual(
    fileColumns.map(({ name, samples }) => [name, samples]),
    [
      ["sku", []],
      ["price", []],
    ],
  );
});

test("glob selects the file, and its columns are matched by its own answers", async () => {
  const zip = zipSync({ "a.csv": Buffer.from("sku,price\nA,1\n"), "b.csv": Buffer.from("cost;sku\n2;B\n") });
  const open = await preview(zip, { schema, glob: "b.csv" });
  assert.deepEqual([open.file, open.questions.map(({ column }) => column)], ["b.csv", ["price"]]);
  const answered = await preview(zip, { schema, glob: "b.csv", answers: { [open.questions[0].id]: "cost" } });
  assert.deepEqual([answered.columns.map(({ index }) => index), answered.questions], [[1, 0], []]);
});

test("only the start of an endless stream is read, and long lines stay whole", async () => {
  const row = `A,${"9".repeat(2000)}`;
  async function* generateRows() {
    yield "sku,code\n";
    for (;;) yield `${row}\n`;
  }
  const { lines } = await preview(generateRows());
  assert.deepEqual([lines.length, lines.at(-1)], [200, { line: 200, text: row }]);
});

test("a file without a table is an error", async () => {
  await assert.rejects(preview(new File([], "a.csv")), { code: "empty" });
});
