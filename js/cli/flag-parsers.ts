// Parses the values of flags. The engine validates them.

import { readFileSync } from "node:fs";
import { InvalidArgumentError } from "commander";
import { describeSystemError } from "./system-error.ts";

const LINE_ENDS: Record<string, string> = { crlf: "\r\n", lf: "\n", cr: "\r" };
const SIZE_UNITS = ["", "K", "M", "G"];

const isJson = (text: string) => /^\s*[{[]/.test(text);

function readTextFile(path: string): string {
  try {
    return new TextDecoder().decode(readFileSync(path));
  } catch (error) {
    throw new InvalidArgumentError(`${describeSystemError(error)}.`);
  }
}

/** JSON itself, or the path of a file that holds it. */
export function parseJson(text: string): unknown {
  const source = isJson(text) ? text : readTextFile(text);
  try {
    return JSON.parse(source);
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${(error as Error).message}.`);
  }
}

export function parseInteger(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a whole number.");
  return Number(text);
}

/** A number of bytes, which may end in K, M or G. */
export function parseSize(text: string): number {
  const [, digits, unit = ""] = text.toUpperCase().match(/^(\d+)([KMG]?)B?$/) ?? [];
  if (!digits) throw new InvalidArgumentError("It must be a size, such as 500000, 512K or 10M.");
  return Number(digits) * 1024 ** SIZE_UNITS.indexOf(unit);
}

/** A tab is hard to type in a shell. */
export function parseSeparator(text: string): string {
  return text === "tab" ? "\t" : text.replaceAll("\\t", "\t");
}

export function parseLineEnd(text: string): string {
  const end = LINE_ENDS[text.toLowerCase()];
  if (typeof end !== "string") throw new InvalidArgumentError("It must be crlf, lf or cr.");
  return end;
}

export function parseHeader(text: string): boolean | number | number[] {
  if (text === "true" || text === "false") return text === "true";
  if (!/^\d+(,\d+)*$/.test(text))
    throw new InvalidArgumentError("It must be true, false or line numbers, as in 2,3.");
  return text.includes(",") ? text.split(",").map(Number) : Number(text);
}

export function appendValue(text: string, previous: string[] = []): string[] {
  return [...previous, text];
}

/** `a,b` or a JSON list, added to the previous values of the flag. */
export function parseNames(text: string, previous: unknown[] = []): unknown[] {
  return previous.concat(isJson(text) ? parseJson(text) : text.split(",").map((name) => name.trim()));
}

/** `name=value` or a JSON object, added to the previous values of the flag. */
export function parsePairs(text: string, previous: object = {}): object {
  if (isJson(text)) return { ...previous, ...(parseJson(text) as object) };
  const [, name, value] = text.match(/^([^=]+)=(.*)$/s) ?? [];
  if (!name) throw new InvalidArgumentError("It must be name=value, or a JSON object.");
  return { ...previous, [name]: value };
}

export function parseLimits(text: string, previous: object = {}): object {
  const read = ([name, value]: [string, unknown]) => [
    name,
    typeof value === "string" ? parseSize(value) : value,
  ];
  return Object.fromEntries(Object.entries(parsePairs(text, previous)).map(read));
}

/** `a,b,c` names the columns; `inFile=name,other` picks and renames them. */
export function parseColumns(text: string, previous?: object): object {
  const given = isJson(text) ? (parseJson(text) as object) : (parseNames(text) as string[]);
  const isList = Array.isArray(given) && (isJson(text) || !text.includes("="));
  if (isList && (!previous || Array.isArray(previous))) return [...(previous ?? []), ...given];
  const mapping = (part: object): object =>
    Array.isArray(part)
      ? Object.assign(
          {},
          ...part.map((item) => (String(item).includes("=") ? parsePairs(item) : { [item]: item })),
        )
      : part;
  return { ...mapping(previous ?? {}), ...mapping(given) };
}

/** The keys in an age identity file, added to the previous values of the flag. */
export function readIdentities(path: string, previous: string[] = []): string[] {
  const keys = readTextFile(path).match(/^AGE-SECRET-KEY-\S+/gm);
  if (!keys)
    throw new InvalidArgumentError("It holds no age identity. For a passphrase, use --passphrase-file.");
  return [...previous, ...keys];
}

export function readPassphrase(path: string): string {
  return readTextFile(path).replace(/\r?\n$/, "");
}
