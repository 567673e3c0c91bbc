// A workbook as the source of each operation, in Node and on the command line.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, infer, preview, read, validate } from "csv-preflight";
import { review } from "csv-preflight/review";
import { createWorkspace } from "../cli/command.mjs";
import { compressGzip, createTar, createZip } from "../support/archives.mjs";
import { createXlsx } from "../support/xlsx-file.mjs";

const HEADER = ["id", "price", "day"];
const day = new Date("2026-02-01");
const workbook = createXlsx({
  Notes: [["Ask Jo about the prices"]],
  Orders: [["Orders"], [], HEADER, [1, 1.125, day], [2, { error: "#N/A" }, day], [3, "2,5", "31.01.2026"]],
  ".Old": [HEADER, [9, 9, day]],
});
const schema = {
  fields: [
    { name: "id", type: "integer" },
    { name: "price", type: "number" },
    { name: "day", type: "date" },
  ],
};
const OUTPUT = "id,price,day\r\n1,1.125,2026-02-01\r\n3,2.5,2026-01-31\r\n";
const options = { schema, onInvalid: "skip" };
const createSingleRow = (id) => createXlsx({ Data: [HEADER, [id, 1.5, day]] });

test("each verb reads the sheet that has the schema's names", async () => {
  const { issues, settings } = await validate(workbook, { schema });
  assert.deepEqual(
    [settings.sheet, issues[0].code, issues[0].line, issues[0].details],
    ["Orders", "cell-error", 5, { cell: "B5" }],
  );
  assert.equal(await (await convert(workbook, options)).blob.text(), OUTPUT);
  const rows = (await Array.fromAsync(read(new Blob([workbook]).stream(), options))).flat();
  assert.deepEqual(
    rows.map(({ price }) => price),
    [1.125, 2.5],
  );
  assert.deepEqual(
    (await infer(workbook, { sheet: 2 })).schema.fields.map(({ type }) => type),
    ["integer", "number", "date"],
  );
});

test("preview and review give a row's number and text", async () => {
  const { lines, fileColumns } = await preview(workbook, { schema });
  assert.deepEqual(lines.slice(0, 3), [
    { line: 1, text: "Orders" },
    { line: 3, text: "id,price,day" },
    { line: 4, text: "1,1.125,2026-02-01" },
  ]);
  assert.deepEqual(fileColumns[1].samples, ["1.125", "#N/A", "2,5"]);
  const [row] = await (await review(workbook, { schema })).rows("errors").slice(0, 1);
  assert.deepEqual([row.line, row.cells, row.issues[0].details.cell], [5, ["2", "#N/A", "2026-02-01"], "B5"]);
});

test("a converter gets a typed cell as text, which stays typed unless it changes", async () => {
  const converters = { price: (text) => text.trim() };
  const fields = { price: { decimalChar: ",", groupChar: "." } };
  assert.equal(await (await convert(workbook, { ...options, converters, fields })).blob.text(), OUTPUT);
});

test("a union of types does not take an error cell for text", async () => {
  const properties = {
    id: { type: "integer" },
    price: { type: ["number", "string"] },
    day: { type: "string" },
  };
  const { issues } = await validate(workbook, { schema: { type: "object", properties } });
  assert.deepEqual(
    issues.map(({ line, code }) => [line, code]),
    [[5, "cell-error"]],
  );
});

test("errors name the cause, and the file among several", async () => {
  await assert.rejects(convert(workbook, { onInvalid: "skip" }), {
    code: "invalid",
    message: /more than one sheet/,
  });
  await assert.rejects(validate(workbook, { sheet: "Order" }), {
    code: "options",
    details: { option: "sheet" },
    message: /"Orders"/,
  });
  await assert.rejects(validate(workbook, { limits: { sharedStringBytes: 10 } }), {
    details: { limit: "sharedStringBytes", maximum: "10" },
  });
  const files = [new File([createSingleRow(1)], "a.xlsx"), new File([workbook.subarray(0, 900)], "b.xlsx")];
  await assert.rejects(validate(files), { code: "archive", message: /^b\.xlsx: The workbook is cut short/ });
  await assert.rejects(validate(new File(["<html><table><tr><td>1</td></tr></table></html>"], "a.xls")), {
    code: "not-csv",
    message: /web page/,
  });
});

test("workbooks are read from archives, except beside their own export", async () => {
  const members = {
    "a.xlsx": createSingleRow(1),
    "b.csv": "id,price,day\n2,1.5,2026-02-01\n",
    "b.xlsx": createSingleRow(2),
    "c.ods.gz": compressGzip(createSingleRow(3)),
  };
  for (const archive of [createZip(members), createTar(members, "-z")]) {
    const { head, issues } = await validate(archive);
    assert.deepEqual(
      head.map(({ id }) => id),
      [1, 2, 3],
    );
    assert.deepEqual(
      issues.map(({ code, file }) => [code, file]),
      [["file-left-out", "b.xlsx"]],
    );
  }
});

test("a large sheet reports progress to its end, and can be aborted", async () => {
  const large = createXlsx({
    Data: [HEADER, ...Array.from({ length: 40_000 }, (_, id) => [id, id / 8, day])],
  });
  const reported = [];
  await validate(large, { schema, onProgress: (progress) => reported.push(progress) });
  assert.deepEqual([reported.at(-1).rows, reported.at(-1).bytes], [40_000, large.length]);
  const controller = new AbortController();
  await assert.rejects(
    validate(large, { schema, signal: controller.signal, checkRows: () => void controller.abort() }),
    { name: "AbortError" },
  );
});

test("the command line takes --sheet", async () => {
  const { run } = createWorkspace({ "orders.xlsx": workbook });
  for (const sheet of ["Orders", "2"])
    assert.equal((await run(`convert orders.xlsx --sheet ${sheet} --on-invalid skip`)).stdout, OUTPUT);
  const asked = await run("validate orders.xlsx");
  assert.equal(asked.status, 1);
  assert.match(asked.stdout + asked.stderr, /sheet=Orders/);
  assert.match((await run("validate orders.xlsx --sheet Order")).stderr, /--sheet is "Order"/);
});
