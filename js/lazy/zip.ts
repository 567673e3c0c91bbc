import {
  ERR_SPLIT_ZIP_FILE,
  ERR_UNSUPPORTED_COMPRESSION,
  type FileEntry,
  Reader,
  ZipReader,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { describeFile, getErrorMessage, PreflightError } from "../error.ts";
import type { ArchiveMember } from "../shared/content.ts";
import { concatBytes, iterateStream, type Seekable } from "../shared/content.ts";
import { createLruCache } from "../shared/lru-cache.ts";
import type { Bytes } from "../shared/messages.ts";

export { configure } from "@zip.js/zip.js/lib/zip-core-native.js";

/** The library emits small chunks, and the engine is faster with large ones. */
const MIN_CHUNK_BYTES = 1 << 19;

const BLOCK_BYTES = 1 << 20;
const CACHED_BLOCKS = 6;

/** Caches whole blocks, since the library makes many small reads and each read of a file is slow. */
class BlockReader extends Reader<Seekable> {
  readonly #blocks = createLruCache<Bytes>(CACHED_BLOCKS);

  constructor(readonly seekable: Seekable) {
    super(seekable);
    this.size = seekable.size;
  }

  override async readUint8Array(offset: number, length: number) {
    const bytes = new Uint8Array(Math.max(0, Math.min(length, this.size - offset)));
    for (let filled = 0; filled < bytes.length;) {
      const within = (offset + filled) % BLOCK_BYTES;
      const start = offset + filled - within;
      const block = this.#readBlock(start);
      if (start + BLOCK_BYTES < this.size) this.#readBlock(start + BLOCK_BYTES).catch(() => {});
      const piece = (await block).subarray(within, within + bytes.length - filled);
      bytes.set(piece, filled);
      filled += piece.length;
    }
    return bytes;
  }

  #readBlock(start: number): Promise<Bytes> {
    return this.#blocks(start, () => this.seekable.read(start, BLOCK_BYTES));
  }
}

/** Yields each entry, with `undefined` for a directory. */
export async function* listMembers(
  seekable: Seekable,
  name: string | undefined,
  createCorruptError: (cause: unknown) => Error,
): AsyncGenerator<ArchiveMember | undefined> {
  const createUnsupportedError = (problem: string) =>
    new PreflightError(
      "archive",
      `${describeFile(name)} ${problem}. Unpack it, and choose the files inside.`,
    );

  async function* readEntry(entry: FileEntry): AsyncGenerator<Bytes> {
    if (entry.encrypted) throw createUnsupportedError("is a zip archive with a password");
    let fail = (_: unknown) => {};
    const { readable, writable } = new TransformStream<Bytes, Bytes>({
      start(controller) {
        fail = (cause) => controller.error(cause);
      },
    });
    const written = entry.getData(writable, { checkCrc32: true });
    written.catch(fail);
    try {
      const pieces = [];
      let size = 0;
      for await (const piece of iterateStream(readable)) {
        pieces.push(piece);
        size += piece.length;
        if (size < MIN_CHUNK_BYTES) continue;
        yield concatBytes(pieces.splice(0));
        size = 0;
      }
      // A checksum error may follow the last byte.
      await written;
      if (size > 0) yield concatBytes(pieces);
    } catch (cause) {
      const isUnsupported = getErrorMessage(cause) === ERR_UNSUPPORTED_COMPRESSION;
      throw isUnsupported
        ? createUnsupportedError("is a zip archive with an unusual compression method")
        : createCorruptError(cause);
    }
  }

  // Names are only ever shown, never used as paths, so `../` in one is harmless.
  const options = { useWebWorkers: false, filenameValidation: "tolerant" } as const;
  try {
    for await (const entry of new ZipReader(new BlockReader(seekable), options).getEntriesGenerator()) {
      const path = entry.filename.replaceAll("\\", "/").replace(/^(\.?\/)+/, "");
      if (entry.directory || path.endsWith("/")) yield undefined;
      else
        yield {
          path,
          size: entry.uncompressedSize,
          open: entry.symlink ? undefined : () => readEntry(entry),
        };
    }
  } catch (cause) {
    const isSplit = getErrorMessage(cause) === ERR_SPLIT_ZIP_FILE;
    throw isSplit
      ? createUnsupportedError("is only one part of a split zip archive")
      : createCorruptError(cause);
  }
}
