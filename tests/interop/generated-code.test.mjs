// Each output of `infer --format` runs in the program that it is for, whatever the column names are.

import assert from "node:assert/strict";
import { chmodSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { convert, infer } from "csv-preflight";
import pg from "pg";
import { createWorkspace } from "../cli/command.mjs";
import { startPostgres } from "../support/postgres.mjs";
import { root } from "../support/server.mjs";
import { readAllRows } from "../support/tables.mjs";
import { compileTypeScript } from "../support/typescript.mjs";
import { directory, formatQuotedTable, saveBlob } from "./files.mjs";
import { runPython } from "./python.mjs";

const LONG_NAME = "ä".repeat(40);
/** A name, two cells, the SQL type, and the first value as SQL writes it. */
// biome-ignore format: one line per column
const COLUMNS = [
  ['a" TEXT); DROP TABLE other; --', "1", "-2", "bigint", "1"],
  ["*/ process.exit(7); /*", "1.299,50", "", "double precision", "1299.5"],
  ['"]: process.exit(7), ["', "31.03.2026", "01.04.2026", "date", "2026-03-31"],
  ["`$" + "{process.exit(7)}`", "yes", "no", "boolean", "true"],
  ["__proto__", "2026-03-31 14:00", "", "timestamp without time zone", "2026-03-31 14:00:00"],
  ["two\nlines\u2028\\", "", "2026-03-31T14:00:00+02:00", "timestamp with time zone", null],
  ["select", "14:30:00", "09:00:00", "time without time zone", "14:30:00"],
  ["SELECT", "123456789012345678901234", "1", "numeric", "123456789012345678901234"],
  ["xmin", "0,12345678901234567890123", "1,5", "text", "0.12345678901234567890123"],
  [`${LONG_NAME}1`, "00123", "x", "text", "00123"],
  [`${LONG_NAME}2`, "1|2", "3", "text", "1|2"],
  ["\u001b[31m'名前", "4", "NA", "bigint", "4"],
];
const CSV = formatQuotedTable(
  [0, 1, 2].map((row) => COLUMNS.map((column) => column[row])),
  ";",
);
const options = { header: 1, arraySeparator: "|" };
const workspace = createWorkspace({ 'my "table".csv': CSV });
symlinkSync(join(root, "node_modules"), workspace.path("node_modules"));

async function generateCode(format, ...flags) {
  const args = [
    "infer",
    'my "table".csv',
    "--header",
    "1",
    "--array-separator",
    "|",
    "--format",
    format,
    ...flags,
  ];
  const { status, stdout, stderr } = await workspace.run(args);
  assert.equal(status, 0, stderr);
  assert.ok(!stdout.includes("\u001b"));
  return stdout;
}

const TABLE = '"my ""table"""';
const ALIASES = COLUMNS.map((_, index) => `c${index}`);
const SELECT = `SELECT ${ALIASES.map((it) => `CAST(${it} AS TEXT)`)} FROM ${TABLE} AS t (${ALIASES}) WHERE c0 = 1`;
const FIRST_ROW = COLUMNS.map((column) => column[4]);
const outputPath = await saveBlob("generated.csv", (await convert(CSV, options)).blob);
const COPY = `COPY ${TABLE} FROM '${outputPath}' (FORMAT csv, HEADER)`;

test("PostgreSQL creates the table, and loads the converted file into it", async (context) => {
  const { url, stop } = await startPostgres();
  const client = new pg.Client(url);
  await client.connect();
  context.after(() => client.end().then(stop));
  chmodSync(directory, 0o755);
  chmodSync(outputPath, 0o644);
  const query = async (text) => (await client.query({ text, rowMode: "array" })).rows;
  await query(`CREATE TABLE other (); ${await generateCode("sql", "--keys", "select")} ${COPY}; TABLE other`);
  assert.deepEqual(await query(SELECT), [FIRST_ROW]);
  const columns = await query(`SELECT column_name, data_type, is_nullable FROM information_schema.columns
    WHERE table_name = 'my "table"' ORDER BY ordinal_position`);
  assert.deepEqual(
    columns.map(([, type]) => type),
    COLUMNS.map((column) => column[3]),
  );
  assert.deepEqual([columns[0][0], columns[0][2], columns[6][2]], [COLUMNS[0][0], "YES", "NO"]);
});

test("DuckDB creates the table, and loads the converted file into it", async () => {
  // DuckDB would take the line break in the header for the file's line end.
  const copy = COPY.replace("HEADER", String.raw`HEADER, AUTO_DETECT false, NEW_LINE '\r\n'`);
  const statements = `CREATE TABLE other (a INT); ${await generateCode("sql")} ${copy}; FROM other; ${SELECT}`;
  assert.deepEqual(runPython("run_duckdb.py", [statements]), [[FIRST_ROW]]);
});

test("tsc finds that the interface, the Zod object and the rows of read have one type", async () => {
  writeFileSync(workspace.path("row.ts"), await generateCode("typescript"));
  writeFileSync(workspace.path("schema.ts"), await generateCode("zod"));
  const formatValue = (value) => (typeof value === "bigint" ? `${value}n` : JSON.stringify(value));
  const formatRow = (row) =>
    `{ ${Object.entries(row).map(([name, value]) => `[${JSON.stringify(name)}]: ${formatValue(value)}`)} }`;
  writeFileSync(
    workspace.path("check.ts"),
    `import type { z } from "zod";
    import type { Row } from "./row";
    import type { schema } from "./schema";
    const rows: Row[] = [${(await readAllRows(CSV, options)).map(formatRow)}];
    const parsed: z.output<typeof schema>[] = rows;
    parsed satisfies Row[];
    // @ts-expect-error: a time is a string
    rows[0].select satisfies number | null;`,
  );
  compileTypeScript("--types", "", workspace.path("check.ts"));
});

test("the Zod object reads the file as the inferred schema does", async () => {
  writeFileSync(workspace.path("schema.mjs"), await generateCode("zod"));
  const { schema } = await import(pathToFileURL(workspace.path("schema.mjs")));
  const inferred = (await infer(CSV, options)).schema;
  assert.deepEqual(
    await readAllRows(CSV, { schema, header: 1 }),
    await readAllRows(CSV, { schema: inferred, header: 1 }),
  );
  const { stdout } = await workspace.run([
    "convert",
    'my "table".csv',
    "--header",
    "1",
    "--config",
    "schema.mjs",
  ]);
  assert.equal(stdout, await (await convert(CSV, options)).blob.text());
});

test("the Zod object keeps the constraints and keys of a given schema", async () => {
  const fields = [
    { name: "id", type: "integer", constraints: { minimum: 1 } },
    { name: "size", constraints: { enum: ["S", "L"], required: true } },
    { name: "code", constraints: { pattern: "[A-Z]\\d", maxLength: 2 } },
    { name: "year", type: "year" },
  ];
  const csv = "id,size,code,year\n1,S,A1,2026\n0,S,A1,2026\n1,L,A1,\n3,M,,\n4,,,\n5,S,a1,\n6,S,,26\n";
  const given = JSON.stringify({ fields, primaryKey: "id" });
  await workspace.run(["infer", "-s", given, "-o", "given.mjs"], csv);
  const expected = await workspace.run(["convert", "--on-invalid", "skip", "-s", given], csv);
  assert.match(expected.stderr, /1 accepted, 6 rejected/);
  assert.deepEqual(await workspace.run("convert --on-invalid skip -c given.mjs", csv), expected);
});

test("an unknown format is a usage error", async () => {
  const { status, stderr } = await workspace.run("infer --format java", CSV);
  assert.deepEqual(
    [status, stderr],
    [2, "csv-preflight: For infer, --format must be json, sql, typescript or zod.\n"],
  );
});
