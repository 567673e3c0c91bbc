// The bytes of a file, however it is stored or wrapped.

import type { Bytes } from "./messages.ts";

export interface Seekable {
  size: number;
  /** Reads `length` bytes at `offset`, or fewer at the end. */
  read(offset: number, length: number): Promise<Bytes>;
}

export interface Content {
  /**
   * Reads from the start. It can be called repeatedly and concurrently. No chunk is empty.
   * `onRead` receives the number of source bytes that each chunk corresponds to.
   * With `isBorrowed`, a chunk is valid only until the next one is requested.
   */
  open(onRead?: (bytes: number) => void, isBorrowed?: boolean): AsyncGenerator<Bytes>;
  /** The number of source bytes that the whole content corresponds to, as far as it is known. */
  weight(): number;
  seekable?: Seekable;
}

/** A file in an archive. */
export interface ArchiveMember {
  path: string;
  size: number;
  /** Absent for a symbolic link. */
  open?: Content["open"];
}

const SLICE_BYTES = 1 << 20;
/** OpenStream is the limit on speed, so it must never wait for the engine. */
const MAX_PREFETCHED_SLICES = 4;

export function createSeekableContent(seekable: Seekable): Content {
  return {
    seekable,
    weight: () => seekable.size,
    async *open(onRead) {
      const prefetched: Promise<Bytes>[] = [];
      for (let offset = 0, sliceCount = 0; offset < seekable.size || prefetched.length > 0; sliceCount++) {
        // Many streams stop after a slice or two, so the lead is built up slowly.
        for (
          ;
          offset < seekable.size && prefetched.length <= Math.min(sliceCount, MAX_PREFETCHED_SLICES);
          offset += SLICE_BYTES
        ) {
          const slice = seekable.read(offset, Math.min(SLICE_BYTES, seekable.size - offset));
          slice.catch(() => {});
          prefetched.push(slice);
        }
        const chunk = await (prefetched.shift() as Promise<Bytes>);
        onRead?.(chunk.length);
        yield chunk;
      }
    },
  };
}

/** A member's content, which corresponds to `weight` source bytes. */
export function createWeightedContent(
  size: number,
  weight: number,
  open: () => AsyncIterable<Bytes>,
): Content {
  return {
    weight: () => weight,
    async *open(onRead) {
      for await (const chunk of open()) {
        onRead?.((chunk.length * weight) / size);
        yield chunk;
      }
    },
  };
}

export function concatBytes(chunks: Bytes[]): Bytes {
  if (chunks.length === 1) return chunks[0] as Bytes;
  const whole = new Uint8Array(chunks.reduce((size, chunk) => size + chunk.length, 0));
  let offset = 0;
  for (const chunk of chunks) {
    whole.set(chunk, offset);
    offset += chunk.length;
  }
  return whole;
}

/** Reads at least `length` bytes, unless the content is shorter. */
export async function readFirstBytes(content: Pick<Content, "open">, length: number): Promise<Bytes> {
  const chunks = [];
  let size = 0;
  for await (const chunk of content.open()) {
    chunks.push(chunk);
    size += chunk.length;
    if (size >= length) break;
  }
  return concatBytes(chunks);
}

/** Not every browser implements async iteration of a ReadableStream. */
export async function* iterateStream<Chunk>(stream: ReadableStream<Chunk>): AsyncGenerator<Chunk> {
  const reader = stream.getReader();
  try {
    for (let next = await reader.read(); !next.done; next = await reader.read()) yield next.value;
  } finally {
    reader.cancel().catch(() => {});
  }
}

export function toReadableStream(chunks: AsyncGenerator<Bytes>): ReadableStream<Bytes> {
  return new ReadableStream({
    async pull(controller) {
      const { done, value } = await chunks.next();
      if (done) controller.close();
      else controller.enqueue(value);
    },
    cancel: () => void chunks.return(undefined).catch(() => {}),
  });
}
