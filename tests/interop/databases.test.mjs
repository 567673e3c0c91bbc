// What `convert` writes loads into PostgreSQL and DuckDB as it is, and means the same there.

import assert from "node:assert/strict";
import { chmodSync } from "node:fs";
import { test } from "node:test";
import { convert } from "csv-preflight";
import pg from "pg";
import { startPostgres } from "../support/postgres.mjs";
import { directory, formatQuotedTable, saveBlob } from "./files.mjs";
import { runPython } from "./python.mjs";

const same = (...texts) => texts.map((text) => [text, text]);
const UUID = "123e4567-e89b-12d3-a456-426614174000";

/** A field, its SQL type, and cells as typed, each with the text that SQL should cast to its value. */
const COLUMNS = [
  [
    { type: "string" },
    "text",
    same("Zoë 名前 🙂", 'a "b", c', "one\ntwo", "one\r\ntwo", "one\rtwo", " padded "),
  ],
  [{ type: "string" }, "text", same("\\.", "a\n\\.\nb", "\\N", "NULL", "back\\slash", "=1+1", "a;b\tc", '"')],
  [{ type: "string", missingValues: ["-"] }, "text", [["", ""], ["-", null], ...same("x")]],
  [
    { type: "integer", as: "bigint" },
    "bigint",
    [["1.234.567", "1234567"], ["+7", "7"], ...same("-9223372036854775807")],
  ],
  [
    { type: "number" },
    "decimal(30,10)",
    [
      ["1.299,50", "1299.5"],
      ["(0,1)", "-0.1"],
      ["12,5-", "-12.5"],
    ],
  ],
  [
    { type: "number" },
    "float8",
    [["INF", "Infinity"], ["-inf", "-Infinity"], ...same("NaN", "1.5E-7", ".5")],
  ],
  [
    { type: "boolean" },
    "boolean",
    [
      ["Yes", "true"],
      ["no", "false"],
    ],
  ],
  [
    { type: "date" },
    "date",
    [["31.12.2026", "2026-12-31"], ["5 Mar 1999", "1999-03-05"], ...same("0001-01-01")],
  ],
  [{ type: "time" }, "time", [["9:05 PM", "21:05:00"], ...same("00:00:00.25")]],
  [{ type: "datetime" }, "timestamp", [["31.12.2026 24:00", "2027-01-01 00:00:00"]]],
  [
    { type: "datetime", timeZone: "Asia/Kolkata" },
    "timestamptz",
    [["2026-01-01 00:15", "2026-01-01 00:15:00+05:30"], ...same("2026-06-30 23:00:00.123456-04:00")],
  ],
  [{ type: "string", format: "uuid" }, "uuid", [[UUID.toUpperCase(), UUID]]],
];
const HEIGHT = 1 + Math.max(...COLUMNS.map(([, , cells]) => cells.length));
const literal = (text) => (text === null ? "NULL" : `'${text.replaceAll("'", "''")}'`);

/** Converts a table of these columns, and gives the SQL that compares its load with what was meant. */
async function converted(name, columns, format = "csv") {
  const names = columns.map((_, index) => `c${index}`);
  const fields = columns.map(([field], index) => ({ name: names[index], ...field }));
  const height = columns.length > 1 ? HEIGHT : columns[0][2].length;
  const rows = Array.from({ length: height }, (_, row) =>
    columns.map(([field, , cells]) => cells[row] ?? [field.missingValues?.[0] ?? null, null]),
  );
  // A row of nothing but blanks would be no record.
  const kept = rows.filter((row) => row.some(([typed]) => typed));
  const source = formatQuotedTable([names, ...kept.map((row) => row.map(([typed]) => typed))], ";");
  const { blob, report } = await convert(source, { schema: { fields }, format });
  assert.equal(report.counts.accepted, kept.length);
  const expected = kept.map((row) => `(${row.map(([, text], at) => `${literal(text)}::${columns[at][1]}`)})`);
  return {
    name,
    path: await saveBlob(`${name}.${format}`, blob),
    columns: `(${columns.map(([, type], index) => `${names[index]} ${type}`)})`,
    check: `SELECT (SELECT count(*) FROM ${name}), count(*)
      FROM (SELECT * FROM ${name} EXCEPT ALL SELECT * FROM (VALUES ${expected}) AS expected) AS wrong`,
    count: kept.length,
  };
}

const tables = await Promise.all([
  converted("everything", COLUMNS),
  // Alone on a line, `\.` would end the data.
  converted("lone_text", [[{ type: "string" }, "text", same("a", "\\.", "b")]]),
]);
// A missing value alone on a line is written as `""`, since most readers skip a blank line.
const loneNumber = await converted("lone_number", [
  [
    { type: "integer", missingValues: ["-"] },
    "int",
    [
      ["1", "1"],
      ["-", null],
      ["2", "2"],
    ],
  ],
]);

test("PostgreSQL's COPY loads the output", async (context) => {
  const { url, stop } = await startPostgres();
  const client = new pg.Client(url);
  await client.connect();
  context.after(() => client.end().then(stop));
  // The server reads the files itself, as another user: psql would stop at a `\.` even inside quotes.
  chmodSync(directory, 0o755);
  const loads = [...tables.map((table) => [table, "HEADER"]), [loneNumber, "HEADER, FORCE_NULL (c0)"]];
  for (const [{ name, path, columns, check, count }, options] of loads) {
    chmodSync(path, 0o644);
    await client.query(
      `CREATE TABLE ${name} ${columns}; COPY ${name} FROM ${literal(path)} (FORMAT csv, ${options})`,
    );
    const { rows } = await client.query({ text: check, rowMode: "array" });
    assert.deepEqual(rows, [[`${count}`, "0"]], name);
  }
});

test("DuckDB loads the output, as CSV and as JSON", async () => {
  const lines = await converted("lines", COLUMNS, "ndjson");
  const loads = [
    ...tables.map((table) => [table, "FORMAT csv, HEADER, ALLOW_QUOTED_NULLS false"]),
    [loneNumber, "FORMAT csv, HEADER"],
    [lines, "FORMAT json"],
  ];
  const queries = loads.map(
    ([{ name, path, columns, check }, options]) =>
      `CREATE TABLE ${name} ${columns}; COPY ${name} FROM ${literal(path)} (${options}); ${check}`,
  );
  assert.deepEqual(
    runPython("run_duckdb.py", queries),
    loads.map(([{ count }]) => [[count, 0]]),
  );
});

test("DuckDB finds the types by itself", async () => {
  const source =
    "n;price;ok;day;at;zip\n1;1.299,50;yes;31.12.2026;31.12.2026 09:05;01067\n2;0,5;no;1.2.2026;1.2.2026 10:00;80331\n";
  const path = await saveBlob("inferred.csv", (await convert(source)).blob);
  const [types] = runPython("run_duckdb.py", [
    `SELECT column_type FROM (DESCRIBE FROM read_csv(${literal(path)}))`,
  ]);
  assert.deepEqual(types.flat(), ["BIGINT", "DOUBLE", "BOOLEAN", "DATE", "TIMESTAMP", "VARCHAR"]);
});
