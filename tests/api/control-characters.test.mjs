// Text from a file must not act on a terminal, a log viewer or a spreadsheet.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { convert, validate } from "csv-preflight";
import { createLog } from "csv-preflight/log";
import { logToFiles } from "csv-preflight/node";
import { formatMessage } from "csv-preflight/review";
import { createTemporaryDirectory } from "../support/packed.mjs";
import { readAllRows } from "../support/tables.mjs";

const CONTROLS = "\x1b\x7f\u0085\u009b\u061c\u200f\u2028\u2029\u202e\u2066";
const CONTROL = new RegExp(`[${CONTROLS}]`);
const schema = { fields: [{ name: "id", type: "integer", constraints: { minimum: 1 } }, { name: "note" }] };
const INVALID_CSV = `id,note\n1${CONTROLS}x,a\n2,b\n`;

test("messages have no control characters, and values keep them", async () => {
  const checkRows = () => [{ row: 0, message: `No${CONTROLS}` }];
  const { issues } = await validate(INVALID_CSV, { schema, checkRows });
  assert.deepEqual([issues.length, issues[0].value], [2, `1${CONTROLS}x`]);
  assert.deepEqual(
    issues.map(formatMessage),
    issues.map(({ message }) => message),
  );
  const errors = await Promise.all(
    [
      convert(INVALID_CSV, { schema }),
      convert(`id,note,x${CONTROLS}y\n1,a,b\n`, { schema }),
      validate([INVALID_CSV, new File(["%PDF-1.7\n"], `a${CONTROLS}.csv`)]),
      validate(new File(["PK\x03\x04"], `a${CONTROLS}.zip`)),
    ].map((call) => call.catch((error) => error)),
  );
  for (const { message } of [...issues, ...errors, ...errors[1].report.issues])
    assert.doesNotMatch(message, CONTROL);
});

test("logs escape control characters, and parse to the same values", async () => {
  const directory = createTemporaryDirectory();
  const [memoryLog, fileLog] = [createLog(), logToFiles(directory)];
  for (const log of [memoryLog, fileLog]) await validate(INVALID_CSV, { schema, log });
  await fileLog.close();
  for (const text of [
    await memoryLog.file().text(),
    readFileSync(join(directory, readdirSync(directory)[0]), "utf8"),
  ]) {
    assert.doesNotMatch(text, CONTROL);
    const values = text
      .trimEnd()
      .split("\n")
      .flatMap((line) => JSON.parse(line).issue?.value ?? []);
    assert.deepEqual(values, [`1${CONTROLS}x`]);
  }
});

for (const prefix of [" ", "\u00a0", "\ufeff", "\u3000", "\u200b", "\u202e", "\v", "\u00a0 \ufeff"]) {
  test(`a formula after ${encodeURIComponent(prefix)} is guarded, and rejected rows read back unchanged`, async () => {
    const notes = [`${prefix}=1+1`, `${prefix}＠A1`, `'${prefix}=1+1`, `${prefix}a=1`];
    const createCsv = (id) => `id,note\n${notes.map((note) => `${id},"${note}"\n`).join("")}1,last\n`;
    const { blob } = await convert(createCsv(1), { schema, format: "spreadsheet" });
    const { rejected } = await convert(createCsv(0), { schema, onInvalid: "skip" });
    for (const text of [await blob.text(), await rejected.text()]) {
      assert.deepEqual(notes.map((note) => text.includes(`"'${note}"`)).slice(0, 2), [true, true]);
      assert.equal(text.includes(`'${notes[3]}`), false);
    }
    const rows = await readAllRows(rejected, { schema, edits: [{ column: "id", from: "0", value: "1" }] });
    assert.deepEqual(
      rows.map(({ note }) => note),
      notes,
    );
  });
}
