// Reads a Blob as fast as a browser can. This is the bottleneck of a whole call.

import { freeBuffer } from "../shared/free-buffer.ts";
import type { Bytes } from "../shared/messages.ts";

/** A stream is a third faster than slices. Each covers only a window, since Safari's has no backpressure. */
const WINDOW_BYTES = 16 << 20;
const BYOB_BUFFER_BYTES = 1 << 20;

/** Resolves to `undefined` if the Blob can't be read. */
export function readSlice(blob: Blob, offset: number, length: number): Promise<Bytes | undefined> {
  const slice = length === blob.size ? blob : blob.slice(offset, offset + length);
  return slice.arrayBuffer().then(
    (buffer) => new Uint8Array(buffer),
    () => undefined,
  );
}

interface Reader {
  read(): Promise<Bytes | undefined>;
  close(): void;
}

/** Chromium may collect a BYOB reader that only its own pending read refers to. That read then never ends. */
const activeReaders = new Set<object>();

/** Reuses one buffer: a new one for each chunk costs more in page faults than in copying. */
function createByobReader(stream: ReadableStream<Bytes>): Reader | undefined {
  let reader: ReadableStreamBYOBReader;
  try {
    reader = stream.getReader({ mode: "byob" });
  } catch {
    // In WebKit, and in older browsers, it is no byte stream.
    return;
  }
  let buffer = new ArrayBuffer(BYOB_BUFFER_BYTES);
  activeReaders.add(reader);
  return {
    async read() {
      const { done, value } = await reader.read(new Uint8Array(buffer));
      if (done) return;
      buffer = value.buffer;
      return value;
    },
    close() {
      activeReaders.delete(reader);
      reader.cancel().catch(() => {});
    },
  };
}

/** With `isBorrowed`, each read invalidates the previous chunk. */
function createReader(blob: Blob, isBorrowed: boolean): Reader {
  const stream = blob.stream();
  const byobReader = isBorrowed && createByobReader(stream);
  if (byobReader) return byobReader;
  const reader = stream.getReader();
  let chunk: Bytes | undefined;
  return {
    async read() {
      if (chunk && isBorrowed) freeBuffer(chunk);
      chunk = (await reader.read()).value;
      return chunk;
    },
    close: () => void reader.cancel().catch(() => {}),
  };
}

/**
 * Streams the bytes from `offset`, and ends early if the Blob can't be read.
 * Where `copiesBlobSlices`, windows are not used, since the copies would fill the browser's Blob store.
 */
export async function* streamBlob(
  blob: Blob,
  offset: number,
  { isBorrowed = false, copiesBlobSlices = false },
): AsyncGenerator<Bytes> {
  const window = copiesBlobSlices ? Number.POSITIVE_INFINITY : WINDOW_BYTES;
  const open = (start: number) =>
    createReader(copiesBlobSlices ? blob : blob.slice(start, start + window), isBorrowed);
  let position = copiesBlobSlices ? 0 : offset;
  const readers = offset < blob.size ? [open(position)] : [];
  try {
    for (let end = position + window; readers[0];) {
      const value = await readers[0].read();
      if (!value) {
        if (position < end) return;
        readers.shift()?.close();
        end += window;
        continue;
      }
      const chunk = value.subarray(Math.max(0, offset - position));
      position += value.length;
      // Opens the next window early, so that I/O never stalls.
      if (readers.length === 1 && position > end - WINDOW_BYTES / 4 && end < blob.size)
        readers.push(open(end));
      if (chunk.length > 0) yield chunk;
    }
  } catch {
    // Browsers report a changed file as a network error, so the cause would only mislead.
  } finally {
    for (const reader of readers) reader.close();
  }
}
