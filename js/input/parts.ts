// Reads the raw bytes of each part of the source.

import { createFileChangedError, PreflightError } from "../error.ts";
import { type Content, createSeekableContent } from "../shared/content.ts";
import type { JobContext, SpillStore } from "../shared/job-context.ts";
import { createLruCache } from "../shared/lru-cache.ts";
import type { Bytes, Part } from "../shared/messages.ts";
import { toBytes } from "../shared/transfer.ts";
import { readSlice, streamBlob } from "./blob.ts";
import type { ProgressMeter } from "./progress.ts";
import { Spool } from "./spool.ts";

/** Each file's start is read several times: to detect its format, its encoding and its layout. */
const CACHED_FIRST_SLICES = 8;
const FIRST_SLICE_BYTES = 256 << 10;
/** Up to this size, one slice is quicker than opening a stream. */
const MAX_SINGLE_SLICE_BYTES = 1 << 20;

/** A browser doesn't tell why it can't read a Blob, and only a File is sure to have come from a disk. */
function createReadError({ blob, name }: Part): PreflightError {
  if (!blob || name) return createFileChangedError(name);
  const causes = "it had no room to hold it, or the file that it came from was changed";
  const message = `The browser could not read the data: ${causes}. Close other tabs, and try again.`;
  return new PreflightError("unreadable", message);
}

export class PartReader {
  readonly #firstSlice = createLruCache<Bytes>(CACHED_FIRST_SLICES);

  constructor(
    readonly context: JobContext,
    readonly progress: ProgressMeter,
    readonly store: SpillStore,
  ) {}

  createContent(part: Part, index: number): Content {
    if (part.isStream) return this.#createStreamContent(part, index);
    const size = part.size ?? 0;
    const fetch = async (offset: number, length: number) => {
      const bytes = part.blob
        ? await readSlice(part.blob, offset, length)
        : toBytes(await this.context.request({ kind: "slice", part: index, offset, length }));
      if (bytes?.length !== length) throw createReadError(part);
      return bytes;
    };
    const read = async (offset: number, maxLength: number) => {
      const length = Math.max(0, Math.min(maxLength, size - offset));
      if (offset > 0) return fetch(offset, length);
      const first = await this.#firstSlice(index, () => fetch(0, length));
      return first.length < length ? fetch(0, length) : first.subarray(0, length);
    };
    const content = createSeekableContent({ size, read });
    const { blob } = part;
    if (!blob) return content;
    const { copiesBlobSlices } = this.context;
    return {
      ...content,
      async *open(onRead, isBorrowed) {
        // Read even if it is empty: a deleted file can have a size of 0, and fail only now.
        const first = await read(0, size <= MAX_SINGLE_SLICE_BYTES ? size : FIRST_SLICE_BYTES);
        let offset = first.length;
        onRead?.(offset);
        if (offset > 0) yield first;
        for await (const chunk of streamBlob(blob, offset, { isBorrowed, copiesBlobSlices })) {
          offset += chunk.length;
          onRead?.(chunk.length);
          yield chunk;
        }
        if (offset !== size) throw createReadError(part);
      },
    };
  }

  /** Pulls from the stream only on demand, so that backpressure reaches its source. */
  #createStreamContent(part: Part, index: number): Content {
    const spool = new Spool(this.store);
    let hasEnded = false;
    let pulling: Promise<void> | undefined;
    const pull = async () => {
      const chunk = await this.context.request<Bytes | undefined>({ kind: "pull", part: index });
      if (chunk) await spool.append(chunk);
      hasEnded = !chunk;
      this.progress.setStreamSize(index, spool.size, hasEnded);
      pulling = undefined;
    };
    return {
      weight: () => Math.max(spool.size, hasEnded ? 0 : (part.size ?? 0)),
      async *open(onRead) {
        for (let offset = 0; offset < spool.size || !hasEnded;) {
          if (offset >= spool.size) {
            pulling ??= pull();
            await pulling;
            continue;
          }
          const chunk = await spool.readFrom(offset);
          offset += chunk.length;
          onRead?.(chunk.length);
          yield chunk;
        }
      },
    };
  }
}
