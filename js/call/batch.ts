// Turns a batch of cells into plain objects.

import { createColumnFillers } from "../generated/column-fillers.ts";
import type { RowBatch } from "../generated/engine.js";
import { decodeCells, getCell } from "./cells.ts";
import { yieldIfDue } from "./scheduler.ts";

export type PlainRow = Record<string, unknown>;

const columnFillers = /* @__PURE__ */ createColumnFillers(getCell);

interface Shape {
  names: string[];
  /** Each row starts as a copy of this. */
  template: PlainRow;
  /** The columns' own fillers, if they have any. */
  fillers?: typeof columnFillers;
}

/** Takes 1 to 2 ms to decode, and fits in the young generation of the garbage collector. */
const CELLS_PER_SLICE = 1 << 14;
/** A smaller batch is a small file, which would use up fillers for no gain. */
const MIN_CELLS_FOR_FILLERS = 1 << 10;
const MAX_FAST_PROPERTIES = 127;

/** The shapes that have fillers, by their names. */
const shapes = new Map<string, Shape>();
/** The first filler serves all columns that have none. */
let usedFillerCount = 1;

/** The batch's rows, a slice at a time, yielding to the event loop between slices. */
export async function* decodeRows(batch: RowBatch): AsyncGenerator<PlainRow[]> {
  const { names, template, fillers } = getShape(batch);
  const count = batch.lines.length / 8;
  const rowsPerSlice = Math.ceil(CELLS_PER_SLICE / (names.length || 1));
  await yieldIfDue();
  const cells = decodeCells(batch);
  for (let start = 0; start < count; start += rowsPerSlice) {
    const rows = cloneRows(template, Math.min(count - start, rowsPerSlice));
    names.forEach((name, column) => {
      (fillers?.[column] ?? columnFillers[0])?.(rows, name, cells, column * count + start);
    });
    yield rows;
    await yieldIfDue();
  }
}

function getShape({ names, kinds }: RowBatch): Shape {
  // Rows are fastest with all properties predefined, unless there are so many that they become hash tables.
  // `__proto__` must be predefined, or a store to it would set the prototype.
  const isFast = names.length <= MAX_FAST_PROPERTIES;
  const json = `{${(isFast || names.includes("__proto__") ? names : []).map((name) => `${JSON.stringify(name)}:null`)}}`;
  const cached = isFast && shapes.get(json);
  if (cached) return cached;
  const shape: Shape = { names, template: JSON.parse(json) };
  if (
    isFast &&
    kinds.length >= MIN_CELLS_FOR_FILLERS &&
    usedFillerCount + names.length <= columnFillers.length
  ) {
    // Use as a key interns the string, so inline caches compare it by address.
    shape.names = names.map((name) => Object.keys({ [name]: 0 })[0] as string);
    shape.fillers = columnFillers.slice(usedFillerCount, usedFillerCount + names.length);
    usedFillerCount += names.length;
    shapes.set(json, shape);
  }
  return shape;
}

function cloneRows(template: PlainRow, count: number): PlainRow[] {
  const rows: PlainRow[] = [];
  while (rows.length < count) rows.push({ ...template });
  return rows;
}
