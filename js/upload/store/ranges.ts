import type { Ranges } from "./format.ts";

/** Adds a row that comes after all those in `ranges`. */
export function appendRow(ranges: Ranges, row: number): void {
  const last = ranges.at(-1);
  if (last?.[1] === row - 1) last[1] = row;
  else ranges.push([row, row]);
}

export function* iterateRows(ranges: Ranges): Generator<number> {
  for (const [first, last] of ranges) for (let row = first; row <= last; row++) yield row;
}

export function toRanges(rows: Iterable<number>): Ranges {
  const ranges: Ranges = [];
  for (const row of rows) appendRow(ranges, row);
  return ranges;
}
