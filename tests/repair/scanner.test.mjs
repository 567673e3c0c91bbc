// The SIMD scanner, as compiled to WebAssembly, against tables whose cells and lines are known.

import assert from "node:assert/strict";
import { test } from "node:test";
import { read } from "csv-preflight";

const PIECES = ["a", "bc", "7", "é", "語", " ", ",", ";", "\t", '"', "\n", "\r", "\r\n", "0123456789abcdef"];
const LINE_ENDS = ["\n", "\r\n", "\r"];

/** Integers below a bound, from the Park-Miller generator. */
function createRandom(seed) {
  let state = seed * 7919 + 1;
  return (below) => {
    state = (state * 48271) % 0x7fffffff;
    return state % below;
  };
}

function generateTable(random, delimiter, count) {
  const names = Array.from({ length: 2 + random(10) }, (_, column) => `name${column}`);
  const longest = 1 + random(11);
  const cell = () => Array.from({ length: random(longest) }, () => PIECES[random(PIECES.length)]).join("");
  const formatCell = (text) =>
    /[",;\t\r\n]/.test(text) || random(8) === 0 ? `"${text.replaceAll('"', '""')}"` : text;
  let [text, line] = [names.join(delimiter), 1];
  const rows = Array.from({ length: count }, () => {
    const cells = names.map((_, column) => (column === names.length - 1 ? `${cell()}x` : cell()));
    const record = LINE_ENDS[random(3)] + cells.map(formatCell).join(delimiter);
    const start = line + 1;
    text += record;
    line += record.match(/\r\n?|\n/g).length;
    return { line: start, cells };
  });
  return { text, rows, last: names.at(-1) };
}

test("well-formed tables are read cell for cell, each row at its physical line", async () => {
  for (let seed = 0; seed < 80; seed++) {
    const random = createRandom(seed);
    const delimiter = [",", ";", "\t", ", "][seed % 4];
    const { text, rows, last } = generateTable(random, delimiter, seed < 4 ? 6000 : 1 + random(30));
    const lines = [];
    const recordLine = (value, field) => {
      lines.push(field.line);
      return value;
    };
    const options = { delimiter, quote: '"', escape: '"', header: 1, inferTypes: false };
    // Random cells can resemble rows inside a quoted cell, a second table or a footer.
    options.answers = { "rows-in-cell": "keep", "second-table": "keep", footer: "keep" };
    const actual = [];
    for await (const batch of read(text, { ...options, converters: { [last]: recordLine } })) {
      for (const row of batch) actual.push({ line: lines[actual.length], cells: Object.values(row) });
    }
    assert.deepEqual(actual, rows, `seed ${seed}`);
  }
});
