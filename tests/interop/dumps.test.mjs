// What PostgreSQL prints in its own formats is read back as the values that it holds.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { validate } from "csv-preflight";
import pg from "pg";
import { startPostgres } from "../support/postgres.mjs";

const PLAIN = ["Zoë 名前", '"Big"', '12" pipe, red', "C:\\temp\\new", null];
const AWKWARD = ["one\ntwo", "one\r\ntwo", "a\tb", "\b\f\v", "\\\\nas\\reports", "\\N", "end\\", " padded "];

test("PostgreSQL's dumps and drawn tables are read as they were stored", async (context) => {
  const { url, binDirectory, stop } = await startPostgres();
  context.after(stop);
  const query = (notes) =>
    `SELECT id, note FROM unnest(ARRAY[${notes.map((note) => (note ? pg.escapeLiteral(note) : "NULL"))}])
     WITH ORDINALITY AS notes (note, id)`;
  const cases = [
    [[...PLAIN, ...AWKWARD], (sql) => ["-c", `COPY (${sql}) TO STDOUT`]],
    [PLAIN, (sql) => ["-c", sql]],
    [PLAIN, (sql) => ["-P", "border=2", "-c", sql]],
    [PLAIN, (sql) => ["-P", "border=2", "-P", "linestyle=unicode", "-c", sql]],
  ];
  const env = { ...process.env, PGCLIENTENCODING: "UTF8", LC_ALL: "C" };
  for (const [notes, flags] of cases) {
    const printed = execFileSync(join(binDirectory, "psql"), ["-X", ...flags(query(notes)), url], { env });
    const { head, issues } = await validate(printed, { head: notes.length + 1 });
    const rows = notes.map((note, index) => [index + 1, note]);
    assert.deepEqual([head.map(Object.values), issues], [rows, []], `${printed}`);
  }
});
