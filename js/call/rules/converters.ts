// Runs the option `converters` on a batch of cells.

import { getErrorMessage } from "../../error.ts";
import type { RowBatch } from "../../generated/engine.js";
import type { Converter, Options } from "../../types.ts";
import { asFloat64Array, decodeCells, getCell } from "../cells.ts";
import { yieldIfDue } from "../scheduler.ts";
import { encodeValue, isPromise, JsonList } from "./replies.ts";

export async function convertCells(
  { cells, indexes }: { cells: RowBatch; indexes: number[] },
  { converters }: Options,
  signal: AbortSignal,
): Promise<string> {
  const { names, file = null } = cells;
  const functions = names.map((name) => (typeof converters === "function" ? converters : converters?.[name]));
  const [texts, lines] = [decodeCells(cells), asFloat64Array(cells.lines)];
  const reply = new JsonList();
  for (const [row, line] of lines.entries()) {
    for (let column = 0; column < names.length; column++) {
      const text = getCell(texts, column * lines.length + row) as string | null;
      const context = { name: names[column] as string, index: indexes[column] as number, line, file };
      try {
        const value = text === null ? null : (functions[column] as Converter)(text, context);
        reply.push(encodeValue(isPromise(value) ? await value : value));
      } catch (error) {
        reply.push({ error: getErrorMessage(error) });
      }
    }
    const pendingYield = yieldIfDue();
    if (pendingYield) await pendingYield;
    signal.throwIfAborted();
  }
  return reply.finish();
}
