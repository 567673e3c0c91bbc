// Formats text for a terminal. Control characters are escaped, so a file cannot move the cursor or reorder a line.

import { escapeControls } from "../escape.ts";

/** The escapes of `escapeControls` are JSON's own, so the value is unchanged. */
export function formatSafeJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2).split("\n").map(escapeControls).join("\n")}\n`;
}

/** One word for a POSIX shell, in which nothing is expanded. */
export function quoteForShell(text: string): string {
  return /^[\w:=./,+@-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

/** As `toLocaleString("en")`, whose first call takes a tenth of a small file's whole run. */
export function formatInteger(number: number): string {
  return `${number}`.replace(/\B(?=(\d{3})+$)/g, ",");
}

export function formatCount(number: number, noun: string): string {
  return `${formatInteger(number)} ${noun}${number === 1 ? "" : "s"}`;
}
