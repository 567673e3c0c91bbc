import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { convert, validate } from "csv-preflight";
import { compressGzip, createTar, createZip, flipBit } from "../support/archives.mjs";
import { createTemporaryDirectory, runInDirectory } from "../support/packed.mjs";
import {
  createChunkedStream,
  generateCsvRows,
  HEADER,
  INVALID_CSV,
  schema,
  VALID_CSV,
} from "../support/tables.mjs";

const LONG = HEADER + generateCsvRows(120_000);
const MEMBERS = {
  "export/part-10.csv": HEADER + generateCsvRows(60_000, 3),
  "export/part-9.csv": "id;name;price\n1;Zoë;2,50\n2;Bo;\n",
  "export/notes.txt": "Exported on Monday.\n",
  "export/._part-9.csv": "\0\x05\x16\x07",
  "__MACOSX/export/._part-9.csv": "\0\x05\x16\x07",
};
const JOINED = VALID_CSV + generateCsvRows(60_000, 3);
const convertToText = async (source, options) => (await convert(source, options)).blob.text();

/** Runs a shell script among `files`, and returns the file `outputName`. */
function createArchive(files, script, outputName) {
  const directory = createTemporaryDirectory(files);
  runInDirectory(directory, "sh", "-ec", script);
  return readFileSync(join(directory, outputName));
}

const createSplitZip = (files, partSize, partName) =>
  createArchive(files, `zip -qr -s ${partSize} all.zip *`, partName);

for (const [name, bytes, expected] of [
  ["gzip", compressGzip(LONG), LONG],
  [
    "gzip of several members",
    Buffer.concat([
      compressGzip(VALID_CSV.slice(0, 20)),
      compressGzip(""),
      compressGzip(VALID_CSV.slice(20)),
    ]),
    VALID_CSV,
  ],
  ["gzip padded with zeros", Buffer.concat([compressGzip(VALID_CSV), Buffer.alloc(500)]), VALID_CSV],
  ["gzip with a trailing newline", Buffer.concat([compressGzip(VALID_CSV), Buffer.from("\r\n")]), VALID_CSV],
  ["zip", createZip(MEMBERS), JOINED],
  ["split zip of one part", createSplitZip(MEMBERS, "100m", "all.zip"), JOINED],
  ["v7 tar", createTar(MEMBERS, "--format=v7"), JOINED],
  ["tar with a volume label", createTar({ EXPORT: VALID_CSV }, "-V", "Backup"), VALID_CSV],
  ["pax tar with a volume label", createTar(MEMBERS, "-V", "Backup", "--format=pax"), JOINED],
  ["zip without compression", createZip(MEMBERS, "-0"), JOINED],
  ["zip of one file with an odd name", createZip({ EXPORT: VALID_CSV }), VALID_CSV],
  [
    "zip of gzip files",
    createZip({ "a.csv.gz": compressGzip(VALID_CSV), "README.txt": "Hello\n" }),
    VALID_CSV,
  ],
  ["tar", createTar(MEMBERS), JOINED],
  ["tar.gz", createTar(MEMBERS, "-z"), JOINED],
  [
    "tar.gz with a long name",
    createTar({ [`${"long".repeat(40)}.csv`]: VALID_CSV }, "-z", "--format=pax"),
    VALID_CSV,
  ],
]) {
  test(`${name} is detected by its content, in a file and in a stream`, async () => {
    assert.ok((await convertToText(new File([bytes], "upload.csv"), { schema })) === expected);
    assert.ok((await convertToText(createChunkedStream(bytes, bytes.length < 1000 ? 1 : 4099))) === expected);
  });
}

for (const [name, pack] of [
  ["zip", createZip],
  ["tar.gz", (files) => createTar(files, "-z")],
]) {
  test(`issues in a ${name} name their member, and so does one that is left out`, async () => {
    const archive = new File([pack({ "b.csv": INVALID_CSV, "a.pdf": "%PDF", ".DS_Store": "x" })], "all");
    const files = async (source) => (await validate(source, { schema })).issues.map(({ file }) => file);
    assert.deepEqual(await files(archive), ["a.pdf", "b.csv"]);
    assert.deepEqual(await files([VALID_CSV, archive]), ["all/a.pdf", "all/b.csv"]);
  });

  test(`a glob selects among the members of a ${name}`, async () => {
    const archive = new File([pack(MEMBERS)], "all");
    for (const glob of ["*-9.csv", "export/PART-9.*", "**/part-?.csv"])
      assert.equal(await convertToText(archive, { glob, schema }), VALID_CSV);
    await assert.rejects(validate(archive, { glob: "*.tsv" }), {
      code: "options",
      message: /export\/notes.txt/,
    });
  });

  test(`a ${name} is rejected past the limits`, async () => {
    const expectedError = { code: "limit", message: /raise limits\./ };
    await assert.rejects(validate(pack(MEMBERS), { limits: { archiveMembers: 2 } }), expectedError);
    await assert.rejects(
      validate(pack(MEMBERS), { limits: { expansion: 2, expansionFreeBytes: 1000 } }),
      expectedError,
    );
  });
}

const stored = createZip({ "a.csv": LONG }, "-0");
const workbook = createZip({ "[Content_Types].xml": "<Types/>", "xl/workbook.xml": "<workbook/>" }, "-nw");

// biome-ignore format: one line per case
for (const [name, bytes, code, message] of [
  ["gzip that is truncated", compressGzip(LONG).subarray(0, -2000), "archive", /cut short or damaged/],
  ["gzip that lacks its last byte", compressGzip(VALID_CSV).subarray(0, -1), "archive", /cut short/],
  ["gzip with a wrong checksum", flipBit(compressGzip(LONG), -6), "archive", /damaged/],
  ["gzip with a flipped bit", flipBit(compressGzip(LONG), 5000), "archive", /damaged/],
  ["gzip whose second member is truncated", Buffer.concat([compressGzip(VALID_CSV), compressGzip(VALID_CSV).subarray(0, 1)]), "archive", /cut short/],
  ["gzip nested nine times", Array.from({ length: 9 }).reduce((inner) => compressGzip(inner), VALID_CSV), "limit", /levels/],
  ["zip that is truncated", createZip(MEMBERS).subarray(0, 9000), "archive", /cut short or damaged/],
  ["zip with a digit changed", flipBit(stored, stored.indexOf("name 5000") + 6), "archive", /damaged/],
  ["gzip with trailing text", Buffer.concat([compressGzip(VALID_CSV), Buffer.from("\n3,Cy,1\n")]), "archive", /damaged/],
  ["the first part of a split zip", createSplitZip(MEMBERS, "64k", "all.z01"), "archive", /one part of a split zip/],
  ["zip with a password", createZip({ "a.csv": VALID_CSV }, "-P", "secret"), "archive", /password/],
  ["zip with no CSV", createZip({ "a.pdf": "%PDF", "b.png": "x" }), "not-csv", /"a.pdf", "b.png"/],
  ["an empty zip", Buffer.from(`PK\x05\x06${"\0".repeat(18)}`), "empty", /empty archive/],
  ["a workbook that lacks a part", workbook, "archive", /workbook is cut short or damaged/],
  ["tar that is truncated in a member", createTar(MEMBERS).subarray(0, 90_000), "archive", /cut short/],
  ["tar that is truncated between members", createTar({ "a.csv": VALID_CSV, "b.csv": VALID_CSV }).subarray(0, 1024), "archive", /cut short/],
  ["tar.gz with a wrong checksum", flipBit(createTar(MEMBERS, "-z"), -6), "archive", /damaged/],
]) {
  test(`${name} is an error, never a shorter table`, () => assert.rejects(convert(bytes, { onInvalid: "skip" }), { code, message }));
}

test("compress writes what gzip reads", async () => {
  const { blob } = await convert(LONG, { schema, compress: "gzip" });
  assert.equal(blob.type, "application/gzip");
  assert.ok(`${compressGzip(Buffer.from(await blob.arrayBuffer()), "-d")}` === LONG);
});

// biome-ignore format: one line per case
for (const [name, script, expectedIds] of [
  ["the last copy of a file wins", "tar -cf all a.csv; cp b.txt a.csv; tar -rf all ./a.csv", [2]],
  ["a file that is named twice is read once", "tar -cf all a.csv a.csv", [1]],
  ["a hard link is a file", "ln a.csv b.csv; tar -cf all a.csv b.csv", [1, 1]],
  ["a hard link may point to an unselected file", "ln b.txt b.csv; tar -cf all b.txt b.csv", [2]],
  ["a hard link keeps the content of a target that is replaced", "ln a.csv b.csv; tar -cf all a.csv b.csv; mv b.txt a.csv; tar -rf all a.csv", [2, 1]],
  ["a symbolic link is not read", "ln -s a.csv b.csv; tar -cf all a.csv b.csv", [1]],
  ["a directory of an incremental archive is not a file", "mkdir d; mv a.csv d/EXPORT; tar -g snapshot -cf all d", [1]],
]) {
  test(`in a tar, ${name}`, async () => {
    const { head } = await validate(createArchive({ "a.csv": "id,name\n1,a\n", "b.txt": "id,name\n2,b\n" }, script, "all"));
    assert.deepEqual(head.map(({ id }) => id), expectedIds);
  });
}

test("a hard link without its target is an error", async () => {
  const script = "ln a.csv b.csv; tar -cf all a.csv b.csv; tar --delete -f all a.csv";
  await assert.rejects(validate(createArchive({ "a.csv": VALID_CSV }, script, "all")), {
    code: "archive",
    message: /hard link "b.csv"/,
  });
});
