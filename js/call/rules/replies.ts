// Turns what the app's functions return into the JSON that the engine asked for.

import type { Converted } from "../../generated/engine.js";
import { formatNonJsonNumber, replaceLoneSurrogates, toJson } from "../json.ts";

export const isPromise = (value: unknown): value is PromiseLike<unknown> =>
  typeof (value as PromiseLike<unknown> | null)?.then === "function";

/** Throws for an unsupported value, so that a bug in a converter cannot silently clear a cell. */
export function encodeValue(value: unknown): Converted {
  if (typeof value === "string" || value === null) return value;
  const canonical = value instanceof Date ? value.toISOString() : formatNonJsonNumber(value);
  if (canonical) return { canonical };
  if (typeof value === "number" || typeof value === "boolean") return { json: value };
  const isData = typeof value === "object" && !(value instanceof Map || value instanceof Set);
  if (isData) return { json: JSON.parse(toJson(value)) };
  throw new Error(
    value === undefined ? "it gave undefined; for no value, give null" : "it gave no plain data",
  );
}

/** Writes a long list as it grows, since doing so at the end would block the thread. */
export class JsonList {
  #items: unknown[] = [];
  #written: string[] = [];

  push(item: unknown) {
    if (this.#items.length === 4096) this.#write();
    this.#items.push(item);
  }

  finish(): string {
    this.#write();
    return `[${this.#written}]`;
  }

  #write() {
    this.#written.push(replaceLoneSurrogates(JSON.stringify(this.#items.splice(0)).slice(1, -1)));
  }
}
