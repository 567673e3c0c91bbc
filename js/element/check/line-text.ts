/** Writes edited cells into a record's text, and leaves its other cells exactly as they were typed. */

import type { Settings } from "../../index.ts";

type Dialect = Pick<Settings, "delimiter" | "quote" | "escape" | "processQuotes">;

export interface DisplayedCell {
  /** The cell's index in the file. */
  index: number;
  value: string;
  isEdited: boolean;
}

/** `text` is a well-formed record, and `displayed` are its cells in the grid. */
export function replaceCells(text: string, displayed: DisplayedCell[], settings: Settings): string {
  const dialect: Dialect = settings.sheet === undefined ? settings : { delimiter: "," };
  const { delimiter = "", quote = '"' } = dialect;
  let cells = splitRecord(text, dialect);
  // Some exports wrap each whole record in quotes.
  if (cells.length === 1 && text.startsWith(quote) && displayed.some(({ index }) => index > 0))
    cells = splitRecord(text.slice(1, -1).replaceAll(quote + quote, quote), dialect);
  const isBordered = hasBorders(cells, displayed);
  for (const { index, value } of displayed.filter(({ isEdited }) => isEdited)) {
    if (isBordered) cells[index + 1] = ` ${value} `;
    else cells[index] = quoteCell(value, dialect);
  }
  return cells.join(delimiter);
}

/** Whether the record is a row of a drawn table, `| a | b |`, whose outer delimiters enclose no cell. */
function hasBorders(cells: string[], displayed: DisplayedCell[]): boolean {
  const inner = cells.slice(1, -1);
  const unedited = displayed.filter(({ isEdited }) => !isEdited);
  const isPadded = inner.every((cell) => cell.startsWith(" ") && cell.endsWith(" "));
  return (
    [cells[0], cells.at(-1)].every((cell) => cell?.trim() === "") &&
    displayed.every(({ index }) => index < inner.length) &&
    unedited.every(({ index, value }) => inner[index]?.trim() === value.trim()) &&
    (isPadded || unedited.some(({ value }) => value !== ""))
  );
}

/** Returns the cells with their quotes and escapes. */
function splitRecord(text: string, dialect: Dialect): string[] {
  const { delimiter, quote = '"', escape: escapeCharacter, processQuotes = true } = dialect;
  const cells: string[] = [];
  let start = 0;
  let isInQuotes = false;
  for (let index = 0; delimiter && index < text.length; index++) {
    const character = text[index];
    if (character === escapeCharacter && character !== quote) {
      index++;
    } else if (character === quote && processQuotes) {
      if (!isInQuotes) isInQuotes = text.slice(start, index).trim() === "";
      else if (text[index + 1] === quote) index++;
      else isInQuotes = false;
    } else if (!isInQuotes && text.startsWith(delimiter, index)) {
      cells.push(text.slice(start, index));
      start = index + delimiter.length;
      index = start - 1;
    }
  }
  return [...cells, text.slice(start)];
}

function quoteCell(value: string, dialect: Dialect): string {
  const { delimiter, quote = '"', escape: escapeCharacter = quote, processQuotes = true } = dialect;
  const special = [delimiter, quote, escapeCharacter, "\r", "\n"];
  if (value === value.trim() && !special.some((text) => text && value.includes(text))) return value;
  const escapeAll = (characters: (string | undefined)[]) =>
    Array.from(value, (it) => (characters.includes(it) ? escapeCharacter + it : it)).join("");
  if (processQuotes) return quote + escapeAll([quote, escapeCharacter]) + quote;
  return escapeCharacter === quote ? value : escapeAll([delimiter, escapeCharacter, "\r", "\n"]);
}
