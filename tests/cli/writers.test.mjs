// The formats whose writers are loaded on demand, and the command `template`.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readSheets } from "../interop/spreadsheets.mjs";
import { BAD, createWorkspace, SCHEMA } from "./command.mjs";

const FILES = { "bad.csv": BAD, "schema.json": SCHEMA };

test("the extension .xlsx selects a workbook, for the output and for the rejected rows", async () => {
  const { run, path } = createWorkspace(FILES);
  const { status } = await run(
    "convert bad.csv -s schema.json --on-invalid skip -o out.xlsx --rejected rejected.xlsx",
  );
  assert.equal(status, 1);
  assert.deepEqual(readSheets(path("out.xlsx"))[0].rows, [
    ["id", "name"],
    [1, "Anna"],
  ]);
  assert.deepEqual(readSheets(path("rejected.xlsx"))[0].rows[1].toSpliced(1, 1), [3, "x", "Bo"]);
});

test("template writes CSV or a workbook", async () => {
  const { run, path } = createWorkspace(FILES);
  assert.match((await run("template -s schema.json")).stdout, /^\ufeff?id,name\r\n42,Text\r\n$/);
  assert.equal((await run("template -s schema.json -o template.xlsx")).status, 0);
  assert.deepEqual(readSheets(path("template.xlsx"))[0].rows[1], [42, "Text"]);
});

test("a wrong call exits with 2, names its cause and writes nothing", async () => {
  const { run, list } = createWorkspace(FILES);
  for (const [args, message] of [
    ["template", /--schema/],
    ["template -s schema.json -f json", /--format must be "csv" or "xlsx"/],
    ["template -s schema.json -o template.ods", /\.ods files cannot be written/],
    ["convert bad.csv --on-invalid skip --rejected rejected.xls", /\.xls files cannot be written/],
    ["convert bad.csv --on-invalid skip --rejected r.csv --rejected-format json", /--rejected-format/],
  ]) {
    const { status, stderr } = await run(args);
    assert.equal(status, 2, args);
    assert.match(stderr, message);
  }
  assert.deepEqual(list(), ["bad.csv", "schema.json"]);
});
