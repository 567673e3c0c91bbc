/**
 * Calls the app's `checkRows` only for rows that it has not seen with these values, since it may call a server.
 * A row is remembered as a hash at the index of its line, so a million rows take about 8 MB.
 */

import { toJson } from "../../call/json.ts";
import type { BatchContext, Options, Row, RowProblem } from "../../index.ts";

type CheckRows = NonNullable<Options["checkRows"]>;

/** Both are indexed by line. */
interface FileResults {
  hashes: number[];
  problems: Map<number, RowProblem[]>;
}

export class RowCheckCache {
  readonly #resultsByFile = new Map<string | null, FileResults>();

  /**
   * Returns a replacement for `checkRows` in one call of the engine. After the first exception, which goes to
   * `onError`, it returns only cached problems, so that the call ends with rows to show.
   */
  wrapCallback(checkRows: CheckRows, onError: (error: unknown) => void): CheckRows {
    let hasFailed = false;
    return async (rows, context) => {
      const results: FileResults = this.#resultsByFile.get(context.file) ?? {
        hashes: [],
        problems: new Map(),
      };
      this.#resultsByFile.set(context.file, results);
      const entries = rows.map((row, index) => ({
        row,
        line: context.lines[index] as number,
        hash: hashRow(row),
      }));
      const isCached = ({ line, hash }: Entry) => results.hashes[line] === hash;
      const changed = entries.filter((entry) => !isCached(entry));
      if (changed.length > 0 && !hasFailed) {
        try {
          const invalidProblem = await checkEntries(checkRows, changed, context, results);
          // The engine rejects it with a message that describes the expected shape.
          if (invalidProblem) return [{ ...invalidProblem, row: -1 }];
        } catch (error) {
          context.signal.throwIfAborted();
          hasFailed = true;
          onError(error ?? new Error('The function "checkRows" failed without a reason.'));
        }
      }
      return entries.flatMap(
        (entry, row) =>
          (isCached(entry) && results.problems.get(entry.line)?.map((it) => ({ ...it, row }))) || [],
      );
    };
  }
}

interface Entry {
  row: Row;
  line: number;
  hash: number;
}

/** Stores the problems of `entries` in `results`, or else returns a problem whose `row` is out of range. */
async function checkEntries(
  checkRows: CheckRows,
  entries: Entry[],
  context: BatchContext,
  results: FileResults,
): Promise<RowProblem | undefined> {
  const lines = entries.map(({ line }) => line);
  const returned = await checkRows(
    entries.map(({ row }) => row),
    { ...context, lines },
  );
  // An app may catch the abort and return no problems.
  context.signal.throwIfAborted();
  const problems: RowProblem[] = [returned ?? []].flat().map(Object);
  const invalidProblem = problems.find(({ row }) => !Number.isInteger(row) || !entries[row]);
  if (invalidProblem) return invalidProblem;
  const problemsByRow = Map.groupBy(problems, ({ row }) => row);
  for (const [index, { line, hash }] of entries.entries()) {
    const own = problemsByRow.get(index);
    results.hashes[line] = hash;
    if (own) results.problems.set(line, own);
    else results.problems.delete(line);
  }
  return undefined;
}

/** 53 bits from two multiplicative hashes. `crypto.subtle` would take a promise for each row. */
function hashRow(row: Row): number {
  let [low, high] = [0x811c9dc5, 0x27d4eb2f];
  for (const value of [...Object.keys(row), ...Object.values(row)]) {
    const isText = typeof value === "string";
    const text = isText ? value : value instanceof Object ? toJson(value, expandCollection) : String(value);
    for (let index = 0; index <= text.length; index++) {
      // The terminators are outside the range of a code unit, and tell `null` from `"null"`.
      const code = index < text.length ? text.charCodeAt(index) : isText ? 0x10000 : 0x10001;
      low = Math.imul(low ^ code, 0x9e3779b1);
      high = Math.imul(high ^ code, 0x85ebca77);
      low ^= low >>> 15;
      high ^= high >>> 13;
    }
  }
  return (high >>> 11) * 2 ** 32 + (low >>> 0);
}

/** A schema's transform may produce these, whose JSON is `{}`. */
function expandCollection(value: unknown): unknown {
  return value instanceof Set || value instanceof Map ? [...value] : value;
}
