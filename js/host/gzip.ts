// gzip through crates/gzip. The browsers' own streams are unsuitable: Chromium's rejects multi-member files,
// and compressed output differs between browsers.

import { getErrorMessage } from "../error.ts";
import { Compressor, Decompressor, initSync } from "../generated/gzip.js";
import type { Assets } from "../shared/assets.ts";
import { iterateStream, toReadableStream } from "../shared/content.ts";
import type { Bytes } from "../shared/messages.ts";
import type { Sink } from "../shared/sink.ts";

async function loadGzip(assets: Assets) {
  initSync({ module: await assets.wasm("gzip") });
}

/** `createError` is called for truncated or corrupt data. */
export async function* decompress(
  assets: Assets,
  chunks: AsyncIterable<Bytes>,
  createError: (cause: unknown) => Error,
): AsyncGenerator<Bytes> {
  await loadGzip(assets);
  const decompressor = new Decompressor();
  const take = () => {
    try {
      return decompressor.take() as Bytes;
    } catch (cause) {
      throw createError(cause);
    }
  };
  try {
    for await (const chunk of chunks) {
      if (chunk.length === 0) continue;
      decompressor.push(chunk);
      for (let bytes = take(); bytes.length > 0; bytes = take()) yield bytes;
    }
    if (!decompressor.isComplete()) throw createError("it ends too early");
  } finally {
    decompressor.free();
  }
}

/** Returns a replacement for the global `DecompressionStream`, which is slower. It supports only `"gzip"`. */
export async function loadDecompressionStream(assets: Assets): Promise<typeof DecompressionStream> {
  await loadGzip(assets);
  return class {
    readonly readable: ReadableStream<Bytes>;
    readonly writable: WritableStream<Bytes>;

    constructor(format: string) {
      if (format !== "gzip") throw new TypeError(`Unsupported format "${format}".`);
      const { readable, writable } = new TransformStream<Bytes, Bytes>();
      const createError = (cause: unknown) => new Error(getErrorMessage(cause));
      this.readable = toReadableStream(decompress(assets, iterateStream(readable), createError));
      this.writable = writable;
    }
  };
}

export async function createCompressor(assets: Assets, next: Sink): Promise<Sink> {
  await loadGzip(assets);
  const compressor = new Compressor();
  const forward = (bytes: Uint8Array) => bytes.length > 0 && next.write(bytes as Bytes);
  return {
    write: (bytes) => forward(compressor.push(bytes)),
    async close() {
      await forward(compressor.finish());
      await next.close?.();
    },
    free: () => compressor.free(),
  };
}
