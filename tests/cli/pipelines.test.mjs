import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync, gzipSync } from "node:zlib";
import { BAD, createWorkspace, GOOD, SCHEMA } from "./command.mjs";

const CONVERTED = "id,name\r\n1,Anna\r\n2,Bo\r\n";
const getLastLine = (text) => text.trimEnd().split("\n").at(-1);

for (const [name, files, flags, cause] of [
  ["a header-only file", { "in/a.csv": "id,name\n" }, "--min-rows 1", "too-few-rows"],
  ["an open question", { "in/a.csv": "id,day\n1,01/02/2026\n" }, "--fail-on question", "fail-on-question"],
  [
    "a file that is left out",
    { "in/a.csv": GOOD, "in/b.pdf": "%PDF" },
    "--fail-on repair,warning",
    "fail-on-warning",
  ],
]) {
  test(`${flags} fails ${name}, and the summary names the cause`, async () => {
    const { run, list } = createWorkspace(files);
    assert.equal((await run("validate in")).status, 0);
    const { status, stderr } = await run(`convert in -o out.csv ${flags}`);
    assert.deepEqual([status, list()], [1, ["in"]]);
    assert.match(getLastLine(stderr), new RegExp(`^Invalid as a whole table: ${cause}\\.`));
  });
}

test("an unknown kind in --fail-on is a usage error", async () => {
  const { status, stderr } = await createWorkspace().run("validate --fail-on warnings", GOOD);
  assert.equal(status, 2);
  assert.match(stderr, /--fail-on.*"warning"/);
});

test("the summary of a file with a missing column names it, and counts no row as accepted", async () => {
  const { run } = createWorkspace({ "schema.json": SCHEMA });
  for (const [csv, counts] of [
    ["id\n1\n2\n", "2 records read"],
    ["id\n1\n2\nx\n", "3 records read, 1 rejected"],
  ]) {
    const { stderr } = await run("validate -s schema.json", csv);
    assert.equal(getLastLine(stderr), `Invalid as a whole table: missing-column "name". ${counts}.`);
  }
});

test("--source-column adds each row's file", async () => {
  const { run } = createWorkspace({ "a.csv": "id\n1\n", "b.csv": "id\n2\n" });
  assert.equal(
    (await run("convert a.csv b.csv --source-column file")).stdout,
    "id,file\r\n1,a.csv\r\n2,b.csv\r\n",
  );
});

test("--out-dir writes each file as its own table, also on a second run", async () => {
  const files = {
    "in/a.csv": GOOD,
    "in/2026/a.csv.gz": gzipSync("x;y\n1,5;a\n"),
    "in/notes.pdf": "%PDF",
    "in/.DS_Store": "",
  };
  const { run, read, list } = createWorkspace(files);
  for (const _ of [1, 2]) {
    const { status, stderr } = await run("convert in --out-dir in/out");
    assert.deepEqual([status, getLastLine(stderr)], [0, "Valid. 2 of 2 files passed; 1 file left out."]);
    assert.deepEqual([list("in/out"), read("in/out/a.csv")], [["2026", "a.csv"], CONVERTED]);
    assert.equal(read("in/out/2026/a.csv"), "x,y\r\n1.5,a\r\n");
  }
  assert.equal((await run("validate in --out-dir in/out --fail-on warning")).status, 1);
  assert.equal(JSON.parse(read("in/out/a.report.json")).valid, true);
});

test("with --out-dir, a bad file stops no other, and sets the exit status", async () => {
  const { run, list, path } = createWorkspace({
    "a.csv": BAD,
    "b.csv": "",
    "c.csv": GOOD,
    "schema.json": SCHEMA,
  });
  const { status, stdout } = await run(
    "convert *.csv -s schema.json --out-dir out -f ndjson --compress gzip --json",
  );
  assert.deepEqual([status, list("out")], [1, ["c.ndjson.gz"]]);
  assert.match(`${gunzipSync(readFileSync(path("out/c.ndjson.gz")))}`, /^\{"id":1,"name":"Anna"\}\n/);
  assert.deepEqual(
    JSON.parse(stdout).map(({ input, status, report, error }) => [
      input,
      status,
      report?.valid ?? error.code,
    ]),
    [
      ["a.csv", 1, false],
      ["b.csv", 1, "empty"],
      ["c.csv", 0, true],
    ],
  );
});

test("with --out-dir, --rejected is a directory, and infer writes a schema for each file", async () => {
  const { run, read } = createWorkspace({ "a.csv": BAD, "schema.json": SCHEMA });
  await run("convert a.csv -s schema.json --out-dir out --on-invalid skip --rejected bad");
  assert.match(read("bad/a.rejected.csv"), /x,Bo/);
  await run("infer a.csv --out-dir out -f sql");
  assert.match(read("out/a.sql"), /^CREATE TABLE "a"/);
});

for (const [args, message] of [
  ["a.csv --out-dir .", /a\.csv is an input/],
  ["a.csv a.tsv --out-dir out", /would both be written/],
  ["a.csv --out-dir out -o b.csv", /either --output or --out-dir/],
  ["--out-dir out", /names of files/],
  ["a.csv --out-dir a.tsv", /Could not create/],
]) {
  test(`convert ${args} is a usage error that writes nothing`, async () => {
    const { run, list, read } = createWorkspace({ "a.csv": GOOD, "a.tsv": GOOD });
    const { status, stderr } = await run(`convert ${args}`);
    assert.deepEqual([status, list(), read("a.csv")], [2, ["a.csv", "a.tsv"], GOOD]);
    assert.match(stderr, message);
  });
}

const ZOD_IMPORT = `import { z } from ${JSON.stringify(import.meta.resolve("zod"))};`;

test("--config gives the app's schema and functions, and flags win", async () => {
  const { run } = createWorkspace({
    "rules.mjs": `${ZOD_IMPORT}
      setInterval(() => {}, 1000);
      export default {
        schema: z.object({ id: z.int().refine(async (id) => id !== 2), name: z.string().transform((it) => it + "!") }),
        checkRows: () => [{ row: 0, message: "First", severity: "warning" }],
        format: "json",
        onInvalid: "skip",
      };`,
  });
  const { status, stdout, stderr } = await run("convert --config rules.mjs -f ndjson", GOOD);
  assert.deepEqual([status, stdout], [1, '{"id":1,"name":"Anna!"}\n']);
  assert.match(stderr, /:2: warning: Line 2: First.*\n.*:3: Line 3: id: Invalid input/);
});

for (const [name, source] of [
  ["rules.mjs", "export const schema = z.object({ id: z.int().max(1) });"],
  ["rules.mts", "export default z.object({ id: z.int().max(1 as number) });"],
]) {
  test(`--config ${name} may be: ${source}`, async () => {
    const { status, stderr } = await createWorkspace({ [name]: ZOD_IMPORT + source }).run(
      `validate -c ${name}`,
      GOOD,
    );
    assert.deepEqual([status, getLastLine(stderr)], [1, "Invalid. 2 records: 1 accepted, 1 rejected."]);
  });
}

for (const [source, message] of [
  ["export default {", /Could not load --config rules\.mjs/],
  ["const schema = {};", /must export options/],
  ["export default { shema: {} };", /Did you mean "schema"/],
  ["export function checkRows() { throw new Error('server down'); }", /server down/],
]) {
  test(`--config with ${source} exits with 2`, async () => {
    const { status, stderr } = await createWorkspace({ "rules.mjs": source }).run(
      "validate -c rules.mjs",
      GOOD,
    );
    assert.equal(status, 2);
    assert.match(stderr, message);
  });
}

test("--schema takes a JSON Schema, and --reference the table of its foreign key", async () => {
  const foreignKeys = [{ fields: "id", reference: { resource: "people", fields: "id" } }];
  const schema = JSON.stringify({ properties: { id: { type: "integer" } }, foreignKeys });
  const { run } = createWorkspace({ "schema.json": schema, "people.csv": "id\n1\n" });
  const { status, stderr } = await run("validate -s schema.json --reference people=people.csv", GOOD);
  assert.equal(status, 1);
  assert.match(stderr, /:3: Line 3 refers to "2"/);
});
