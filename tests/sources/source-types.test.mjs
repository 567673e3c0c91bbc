import assert from "node:assert/strict";
import { appendFileSync, createReadStream, openAsBlob, readdirSync, rmSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { convert, validate } from "csv-preflight";
import { paths } from "csv-preflight/node";
import { createTemporaryDirectory } from "../support/packed.mjs";
import {
  createChunkedStream,
  encodeUtf8,
  generateCsvRows,
  HEADER,
  readAllRows,
  schema,
  VALID_CSV,
  VALID_ROWS,
} from "../support/tables.mjs";

const directory = createTemporaryDirectory({
  "good [1].csv": VALID_CSV,
  "data/part-10.csv": "id,name\n3,c\n",
  "data/part-2.csv": "name;id\nb;2\n",
  "data/old/PART-1.CSV": "id,name\n1,a\n",
  "data/README.txt": "Exported on Monday.\n",
  "data/.DS_Store": "\0\0\0\x01Bud1",
});
const good = join(directory, "good [1].csv");
const readIds = async (source, options) => (await readAllRows(source, options)).map(({ id }) => id);

for (const [name, createSource] of [
  ["a string", () => VALID_CSV],
  ["a File", () => new File([VALID_CSV], "a.csv")],
  ["an ArrayBuffer", () => encodeUtf8(VALID_CSV).buffer],
  ["a view into larger bytes", () => Buffer.from(`xx${VALID_CSV}xx`).subarray(2, -2)],
  ["a Response", () => new Response(VALID_CSV)],
  ["a stream of single bytes", () => createChunkedStream(encodeUtf8(VALID_CSV), 1)],
  ["a stream of text", () => createChunkedStream(VALID_CSV, 3)],
  ["a Node stream", () => createReadStream(good)],
  ["a path with glob characters", () => paths(good)],
  ["a file URL", () => paths(pathToFileURL(good))],
  ["a list of one", () => [VALID_CSV]],
]) {
  test(`${name} is a source`, async () => assert.deepEqual(await readAllRows(createSource()), VALID_ROWS));
}

test("a character is not split at a chunk boundary", async () => {
  const name = "😀".repeat(600_000);
  assert.deepEqual(await readAllRows(createChunkedStream("id,name\n1,😀😀\n", 1)), [{ id: 1, name: "😀😀" }]);
  for (const id of [1, 10]) assert.ok((await readAllRows(`id,name\n${id},${name}\n`))[0].name === name);
});

test("a long stream survives two passes, and leaves no temporary file", async () => {
  process.env.TMPDIR = createTemporaryDirectory();
  const table = HEADER + generateCsvRows(800_000);
  const totals = new Set();
  const { blob } = await convert(createChunkedStream(encodeUtf8(table), 70_001), {
    onProgress: (it) => totals.add(it.totalBytes),
  });
  assert.ok((await blob.text()) === table);
  assert.deepEqual([[...totals], readdirSync(process.env.TMPDIR)], [[null, table.length], []]);
});

test("a list is one table, in its order, with keys across the files", async () => {
  const files = [
    new File(["id,name\n2,b\n"], "a.csv"),
    "name;id\na;1\n",
    new File(["id,name\n2,c\n"], "a.csv"),
  ];
  assert.deepEqual(await readIds(files), [2, 1, 2]);
  const { issues } = await validate(files, { keys: ["id"] });
  assert.deepEqual(
    issues.map(({ file, line }) => [file, line]),
    [["a.csv (2)", 2]],
  );
});

test("a glob filters a list by name", async () => {
  const files = [new File(["id,name\n1,a\n"], "a.csv"), new File(["%PDF-1.7\n"], "b.pdf")];
  assert.deepEqual(await readIds(files, { glob: "*.csv" }), [1]);
  await assert.rejects(validate(files, { glob: "*.tsv" }), { code: "options", message: /"a.csv", "b.pdf"/ });
});

for (const [patterns, options, expected] of [
  [["data"], {}, [1, 2, 3]],
  [["data"], { glob: "part-?.csv" }, [1, 2]],
  [["data"], { glob: "old/*" }, [1]],
  [["data/*.csv"], {}, [2, 3]],
  [["data/part-10.csv", "data/*.csv"], {}, [3, 2]],
]) {
  test(`paths(${patterns}) with ${JSON.stringify(options)} reads in a stable order`, async () => {
    assert.deepEqual(await readIds(paths(patterns.map((it) => join(directory, it))), options), expected);
    assert.deepEqual(
      await readIds(paths(patterns.map((it) => relative(".", join(directory, it)))), options),
      expected,
    );
  });
}

test("unselected files of a directory are reported, except system files", async () => {
  const { valid, issues } = await validate(paths(join(directory, "data")));
  assert.deepEqual([valid, issues.map(({ file }) => file)], [true, [join(directory, "data/README.txt")]]);
});

test("a path that matches nothing is an error", async () => {
  await assert.rejects(validate(paths(good, join(directory, "*.tsv"))), {
    code: "unreadable",
    message: /\*\.tsv/,
  });
});

for (const [name, open, modify] of [
  ["grows", paths, (path) => appendFileSync(path, "9,z,1\n")],
  ["is deleted", paths, (path) => rmSync(path, { force: true })],
  ["grows behind a Blob", openAsBlob, (path) => appendFileSync(path, "9,z,1\n")],
]) {
  test(`a file that ${name} while it is read is an error`, async () => {
    const path = join(createTemporaryDirectory({ "a.csv": HEADER + generateCsvRows(400_000) }), "a.csv");
    await assert.rejects(validate(await open(path), { schema, onProgress: () => modify(path) }), {
      code: "unreadable",
    });
  });
}

test("parentheses in a path or a glob are literal", async () => {
  const root = createTemporaryDirectory({
    "exports (1)/a (2).csv": "id\n1\n",
    "exports (1)/a 2.csv": "id\n2\n",
    "exports 1/b.csv": "id\n3\n",
    "[2026] {a,b}/c.csv": "id\n4\n",
  });
  for (const [pattern, glob, expected] of [
    ["exports (1)/*.csv", undefined, [1, 2]],
    ["*(1)/*(2).csv", undefined, [1]],
    ["**/a (?).csv", undefined, [1]],
    ["[2026] {a,b}/*.csv", undefined, [4]],
    ["exports [(1]*/{b,a 2}.csv", undefined, [2, 3]],
    [".", "*(2).csv", [1]],
    [".", "exports (1)/*", [1, 2]],
  ]) {
    assert.deepEqual(await readIds(paths(join(root, pattern)), { glob }), expected, glob ?? pattern);
  }
});

const encodeLatin1 = (text) => Buffer.from(`id,name\n1,${text}\n`, "latin1");

// biome-ignore format: one line per case
for (const [name, body, parameters, options, expected] of [
  ["replaces detection", encodeLatin1("\xA312"), "charset=windows-1250", {}, ["Ł12", "windows-1250"]],
  ["may be quoted", encodeLatin1("\xA412"), 'title="a;charset=koi8-r"; Charset="ISO-8859-15"', {}, ["€12", "iso-8859-15"]],
  ["may be UTF-16 without a byte order mark", Buffer.from("id,name\n1,Zoë\n", "utf16le"), "charset=utf-16le", {}, ["Zoë", "utf-16le"]],
  ["yields to the option", encodeLatin1("\xA312"), "charset=windows-1250", { encoding: "windows-1252" }, ["£12", "windows-1252"]],
  ["yields to a byte order mark", "\ufeffid,name\n1,Zoë\n", "charset=utf-16le", {}, ["Zoë", "utf-8"]],
  ["yields to valid UTF-8", "id,name\n1,Zoë\n", "charset=ISO-8859-1", {}, ["Zoë", "utf-8"]],
  ["is ignored if it is unknown", encodeLatin1("\xA312"), "charset=binary", { region: "GB" }, ["£12", "windows-1252"]],
]) {
  test(`a response's charset ${name}`, async () => {
    const response = new Response(body, { headers: { "content-type": `text/csv; ${parameters}` } });
    const { valid, head, settings } = await validate(response, { inferTypes: false, ...options });
    assert.deepEqual([valid, head[0].name, settings.encoding], [true, ...expected]);
  });
}

test("each response of a list has its own charset", async () => {
  const createResponse = (charset) =>
    new Response(encodeLatin1("\xA3"), { headers: { "content-type": `text/csv;charset=${charset}` } });
  const rows = await readAllRows(["windows-1250", "latin1"].map(createResponse));
  assert.deepEqual(
    rows.map(({ name }) => name),
    ["Ł", "£"],
  );
});
