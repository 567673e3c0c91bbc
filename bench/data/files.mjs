// Writes a table to disk, with the counts that a reader must report.
//
// A table has `columns`, and may have `delimiter`, `lineEnd`, `encoding` and:
//   invalidEvery   one row in this many has an invalid cell: 1,000 unless given, 0 for none
//   damagedEvery   one row in this many has broken quoting that can be repaired
//   isDistinct     no row is repeated, however large the file
//   lastLine       an invalid record to end with
//   options        the options for csv-preflight besides the schema
// A column has a Table Schema `field`, `generateCell(random, row)`, and optionally an `invalid` cell and `damaged` ones.

import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { join } from "node:path";
import { cacheDirectory } from "../../scripts/lib/shell.mjs";
import { createRandom } from "./cells.mjs";

export const dataDirectory = join(cacheDirectory, "bench");

/** A larger file repeats a block of rows, which is still far more than a processor's caches hold. */
const MAX_BLOCK_BYTES = 30e6;
/** Of the files above this size only the latest is kept, until the process ends. */
const MAX_CACHED_BYTES = 50e6;
/** Where Windows-1252 differs from Latin-1, as far as the tables need it. */
const WINDOWS_1252 = { "€": "\x80", "’": "\x92", "–": "\x96" };

function encodeText({ encoding }, text) {
  if (!encoding) return Buffer.from(text);
  return Buffer.from(
    text.replace(/[€’–]/g, (character) => WINDOWS_1252[character]),
    "latin1",
  );
}

/** Whole rows, of at least `size` bytes in all, in chunks. It adds them to `counts`. */
function* generateRows(table, size, counts) {
  const { columns, delimiter = ",", lineEnd = "\n", invalidEvery = 1000, damagedEvery = 0 } = table;
  const random = createRandom();
  const invalidatableColumns = columns.filter(({ invalid }) => invalid !== undefined);
  const damageableColumn = columns.find(({ damaged }) => damaged);

  function generateRow() {
    const row = counts.records++;
    const cells = columns.map(({ generateCell }) => generateCell(random, row));
    if (invalidatableColumns.length > 0 && row % invalidEvery === invalidEvery >> 1) {
      const column = invalidatableColumns[counts.rejected++ % invalidatableColumns.length];
      cells[columns.indexOf(column)] = column.invalid;
    } else if (row % damagedEvery === damagedEvery - 1) {
      const { damaged } = damageableColumn;
      cells[columns.indexOf(damageableColumn)] = damaged[counts.repaired++ % damaged.length];
    }
    return cells.join(delimiter) + lineEnd;
  }

  for (let remainingBytes = size; remainingBytes > 0;) {
    let text = "";
    // A character may take three bytes.
    while (text.length < Math.min(remainingBytes / 3, 1 << 18)) text += generateRow();
    const chunk = encodeText(table, text);
    remainingBytes -= chunk.length;
    yield chunk;
  }
}

const createCounts = () => ({ records: 0, rejected: 0, repaired: 0 });

function* generateContent(table, size, counts) {
  const { columns, delimiter = ",", lineEnd = "\n", lastLine } = table;
  yield encodeText(table, columns.map(({ field }) => field.name).join(delimiter) + lineEnd);
  if (table.isDistinct) {
    yield* generateRows(table, size, counts);
  } else {
    const copies = Math.ceil(size / MAX_BLOCK_BYTES);
    const block = [...generateRows(table, size / copies, counts)];
    for (let copy = 0; copy < copies; copy++) yield* block;
    for (const name in counts) counts[name] *= copies;
  }
  if (!lastLine) return;
  counts.records++;
  counts.rejected++;
  yield encodeText(table, lastLine + lineEnd);
}

let largeFile;
const removeLargeFile = () => largeFile && fs.rmSync(largeFile, { force: true });
process.once("exit", removeLargeFile);

/** Returns the file's path, and writes the file if it does not exist. */
function getCachedFile(name, size, chunks) {
  const isLarge = size > MAX_CACHED_BYTES;
  const path = join(dataDirectory, isLarge ? `${process.pid}-${name}` : name);
  if (fs.existsSync(path)) return path;
  if (isLarge) {
    removeLargeFile();
    largeFile = path;
  }
  fs.mkdirSync(dataDirectory, { recursive: true });
  const temporaryPath = `${path}.${process.pid}`;
  const file = fs.openSync(temporaryPath, "w");
  for (const chunk of chunks()) fs.writeFileSync(file, chunk);
  // Otherwise the system would flush it during a measurement.
  fs.fsyncSync(file);
  fs.closeSync(file);
  fs.renameSync(temporaryPath, path);
  return path;
}

/** A file of about `size` bytes: its `path`, `bytes`, `schema`, `dialect`, `options` and `counts`. */
export function createTableFile(table, size) {
  // The name is a hash of the description and the first rows, so a changed table gets a new file.
  const hash = createHash("sha256").update(JSON.stringify(table));
  for (const chunk of generateRows(table, 50_000, createCounts())) hash.update(chunk);
  const name = `${hash.digest("hex").slice(0, 12)}-${size}`;
  const countsPath = join(dataDirectory, `${name}.json`);
  const path = getCachedFile(`${name}.csv`, size, function* () {
    const counts = createCounts();
    yield* generateContent(table, size, counts);
    fs.writeFileSync(countsPath, JSON.stringify({ ...counts, accepted: counts.records - counts.rejected }));
  });
  const { columns, delimiter = ",", lineEnd = "\n", encoding = "utf-8", options } = table;
  return {
    name,
    path,
    bytes: fs.statSync(path).size,
    schema: { fields: columns.map(({ field }) => field) },
    dialect: { delimiter, lineEnd, encoding },
    options,
    counts: JSON.parse(fs.readFileSync(countsPath, "utf8")),
  };
}
