// Inputs that are far past each default limit, and the expected error of each.

import { constants, deflateRawSync, gzipSync } from "node:zlib";
import { zipSync } from "fflate";
import { createTar } from "../support/archives.mjs";

/** `start`, and then `unit` without end. */
async function* repeatForever(start, unit) {
  const block = Buffer.alloc(unit.length * Math.ceil(2 ** 16 / unit.length), unit);
  for (yield start; ;) yield block;
}

async function* generateKeys() {
  yield "id,n\n";
  for (let id = 0; ;) yield Array.from({ length: 9999 }, () => `key${id++},1\n`).join("");
}

const TABLE = "id,data\n1,{}\n";
const createTableTar = () => createTar({ "a.csv": TABLE });
const repeatBytes = (count, bytes) => Buffer.alloc(count * bytes.length, bytes);
/** Rows that compress to under a 500th of their size. */
const createMegabyte = () => Buffer.alloc(1 << 20, `${"a".repeat(8189)},a\n`);
const create1GbGzip = () => repeatBytes(1000, gzipSync(createMegabyte()));

function createZipWithManyMembers() {
  const members = Array.from({ length: 60_000 }, (_, index) => [`${index}.csv`, Buffer.from(TABLE)]);
  return zipSync(Object.fromEntries(members), { level: 0 });
}

/** A zip of one member of 4 GB, which claims to have `size` bytes. */
function create4GbZip(size) {
  const block = deflateRawSync(createMegabyte(), { finishFlush: constants.Z_FULL_FLUSH });
  const deflated = Buffer.concat([repeatBytes(4000, block), deflateRawSync("")]);
  const zip = Buffer.from(zipSync({ "a.csv": deflated }, { level: 0 }));
  // Each of the member's two headers has its method at this offset, and its size 14 bytes on.
  for (const method of [8, zip.lastIndexOf("PK\x01\x02") + 10]) {
    zip.writeUInt16LE(8, method);
    zip.writeUInt32LE(size, method + 14);
  }
  return zip;
}

const createNestedArray = (levels) => "[".repeat(levels) + "]".repeat(levels);
const withData = (field) => ({ schema: { fields: [{ name: "id" }, { name: "data", ...field }] } });
const createDeepSchema = (levels) =>
  withData({ type: "array", constraints: { jsonSchema: { const: JSON.parse(createNestedArray(levels)) } } });
const KEYED = { schema: { fields: [{ name: "id" }, { name: "n" }], primaryKey: ["id"] } };

const RECORD = /^limit: .*limits\.recordBytes/;
const COLUMNS = /^limit: .*100000 columns.*limits\.columns/;
const MEMBERS = /^limit: .*over 10000 members.*limits\.archiveMembers/;
const EXPANSION = /^limit: .*over 500 times its size.*limits\.expansion/;

/** Each gives the arguments of `validate`. The pattern is for `code: message` of its error or its first issue. */
// biome-ignore format: one line per case
export const CASES = {
  "a first line with no end": [() => [repeatForever("id", "x")], RECORD],
  "a later line with no end": [() => [repeatForever("id,name\n1,a\n2,", "x")], RECORD],
  "a quoted cell with no end": [() => [repeatForever('id,name\n1,a\n2,"', "x")], RECORD],
  "a row of delimiters with no end": [() => [repeatForever("id,name\n1,a\n2", ",")], RECORD],
  "a header with no end": [() => [repeatForever("id", ",a")], /^limit: .*limits\.(recordBytes|columns)/],
  "five million columns": [() => [`id${",a".repeat(5e6)}\n1${",2".repeat(5e6)}\n`], COLUMNS],
  "a tar with no end of members": [() => [repeatForever("", createTableTar().subarray(0, 1024))], MEMBERS],
  "a zip of 60,000 members": [() => [createZipWithManyMembers()], MEMBERS],
  "a gzip of 1 GB": [() => [create1GbGzip()], EXPANSION],
  "a gzip with no end": [() => [repeatForever("", gzipSync(createMegabyte()))], EXPANSION],
  "a gzip in a gzip": [() => [gzipSync(create1GbGzip())], EXPANSION],
  "a zip of 4 GB": [() => [create4GbZip(4000 * 2 ** 20)], EXPANSION],
  "a zip of 4 GB that claims 2 MB": [() => [create4GbZip(2e6)], /^archive: .*Invalid uncompressed size/],
  "a JSON cell of five million levels": [() => [`id,data\n1,${createNestedArray(5e6)}\n`, withData({ type: "array" })], /^json-too-deep: Line 2 /],
  "a schema of 100 levels": [() => [TABLE, createDeepSchema(100)], /^limit: The schema is nested too deeply.*limits\.depth/],
  "a schema of 100,000 levels": [() => [TABLE, createDeepSchema(1e5)], /^limit: .*too many levels/],
  "ten million blank lines": [() => [`${TABLE}${"\n".repeat(1e7)}2,x\n3,{}\n`, withData({ type: "object" })], /^not-an-object: Line 10000003 /],
  "more keys than fit in memory": [() => [generateKeys(), KEYED], /^limit: There is not enough memory/],
};
