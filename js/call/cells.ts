// Reads single values out of the engine's flat buffers.

import type { RowBatch } from "../generated/engine.js";
import type { Bytes } from "../shared/messages.ts";

export interface Cells {
  kinds: Bytes;
  numbers: Float64Array;
  offsets: Int32Array;
  ascii: string;
  text: string;
}

/** Created on first use, since under Jest's jsdom the class is defined only once the platform has loaded. */
let decoder: TextDecoder | undefined;

export const asFloat64Array = (bytes: Bytes) =>
  new Float64Array(bytes.buffer, bytes.byteOffset, bytes.length / 8);

export function decodeCells({ kinds, ascii, text, ...batch }: RowBatch): Cells {
  decoder ??= new TextDecoder("utf-8", { ignoreBOM: true });
  const numbers = asFloat64Array(batch.numbers);
  const offsets = new Int32Array(numbers.buffer, numbers.byteOffset, numbers.length * 2);
  return { kinds, numbers, offsets, ascii: decoder.decode(ascii), text: decoder.decode(text) };
}

/** Cells are in column-major order. The kinds are `CellKind` in the engine. */
export function getCell({ kinds, numbers, offsets, ascii, text }: Cells, index: number): unknown {
  const kind = kinds[index] as number;
  if (kind === 3) return numbers[index];
  if (kind < 3) return kind === 0 ? null : kind === 2;
  const value = (kind === 4 ? ascii : text).substring(
    offsets[index * 2] as number,
    offsets[index * 2 + 1] as number,
  );
  return kind < 6 ? value : parseText(kind, value);
}

function parseText(kind: number, text: string): unknown {
  if (kind === 6) return BigInt(text);
  if (kind === 7) return new Date(text);
  const json = JSON.parse(text);
  return kind === 8 ? json : json.map((item: string | null) => item && parseText(kind - 3, item));
}
