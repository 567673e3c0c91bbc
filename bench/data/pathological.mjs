// Files that would make a naive parser take more than linear time. Entries are as in `FEATURES`, and may have:
//   allowedErrorCode   the code of the error that counts as a correct result
//   isUncounted        its record boundaries are ambiguous, so the count is not checked

import { integer, repeatJoined, word } from "./cells.mjs";
import { defineColumn } from "./shapes.mjs";

const phrase = repeatJoined(2, 5, word);

/** The first rows are well-formed, so that the layout is unambiguous. */
const withNotes = (generateCell, field) => ({
  columns: [
    defineColumn("id", "integer", (_, row) => `${row + 1}`),
    defineColumn("notes", "string", (random, row) => (row < 20 ? phrase : generateCell)(random, row), field),
    defineColumn("count", "integer", integer(1000)),
  ],
});
const withConstantNotes = (text, field) => withNotes(() => text, field);

export const PATHOLOGICAL_FILES = {
  "quote-unclosed": {
    label: "A quote opened at the top, never closed",
    table: { ...withNotes((random, row) => (row === 20 ? '"' : "") + phrase(random)), isDistinct: true },
  },
  "quote-opened": {
    label: "A quote opened in every row",
    table: withConstantNotes('"oak lamp'),
    isUncounted: true,
  },
  "quote-stray": { label: "A stray quote in every row", table: withConstantNotes('a 12" shelf') },
  "extra-prose": {
    label: "5,000 extra delimiters per row, in prose",
    table: withConstantNotes("oak, ".repeat(5000)),
  },
  "extra-numbers": {
    label: "5,000 extra delimiters per row, in numbers",
    table: withConstantNotes("100,".repeat(5000)),
  },
  "extra-empty": { label: "5,000 extra empty cells per row", table: withConstantNotes(",".repeat(5000)) },
  "broken-rows": {
    label: "Every row broken over lines",
    table: withConstantNotes("oak\nlamp\nshelf"),
    isUncounted: true,
  },
  "cell-quotes": {
    label: "1 MB cells of doubled quotes",
    table: withConstantNotes(`"${'""'.repeat(500_000)}"`),
  },
  "cell-breaks": { label: "1 MB cells of line breaks", table: withConstantNotes(`"${"\n".repeat(1e6)}"`) },
  "blank-lines": {
    label: "1,000 blank lines between rows",
    table: { ...withNotes(phrase), lineEnd: "\n".repeat(1001) },
  },
  pattern: {
    label: "A pattern that would backtrack",
    table: withConstantNotes("a".repeat(200), { constraints: { pattern: "(a+)+b|[a-z ]{1,99}" } }),
  },
  "one-key": {
    label: "One key in every row",
    table: withConstantNotes("oak", { constraints: { unique: true } }),
  },
  "one-line": {
    label: "No line end at all",
    table: { ...withNotes(phrase), lineEnd: " " },
    allowedErrorCode: "limit",
    isUncounted: true,
  },
};
