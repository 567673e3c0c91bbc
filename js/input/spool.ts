// Buffers a one-shot stream, so that it can be read again in any order.

import { concatBytes, type Seekable } from "../shared/content.ts";
import type { SpillStore } from "../shared/job-context.ts";
import type { Bytes } from "../shared/messages.ts";

const SEGMENT_BYTES = 1 << 20;
const MAX_MEMORY_BYTES = 16 << 20;

/** Keeps the first bytes in memory, so that a small source never touches the disk. */
export function withMemoryBuffer(store: SpillStore): SpillStore {
  let totalBytes = 0;
  return {
    async put(bytes) {
      totalBytes += bytes.length;
      return totalBytes > MAX_MEMORY_BYTES ? store.put(bytes) : async () => bytes;
    },
    close: () => store.close(),
  };
}

/** For decrypted data, which may reach the disk only encrypted with an ephemeral key. */
export function withEncryption(store: SpillStore): SpillStore {
  const subtle = globalThis.crypto?.subtle;
  // An insecure page has no `crypto.subtle`.
  if (!subtle) return { put: async (bytes) => async () => bytes, close() {} };
  let keyPromise: Promise<CryptoKey> | undefined;
  return {
    async put(bytes) {
      keyPromise ??= subtle.generateKey({ name: "AES-GCM", length: 256 }, false, ["encrypt", "decrypt"]);
      const key = await keyPromise;
      const cipher = { name: "AES-GCM", iv: crypto.getRandomValues(new Uint8Array(12)) };
      const get = await store.put(new Uint8Array(await subtle.encrypt(cipher, key, bytes)));
      return async () => new Uint8Array(await subtle.decrypt(cipher, key, await get()));
    },
    close() {},
  };
}

export class Spool implements Seekable {
  size = 0;
  readonly #store: SpillStore;
  readonly #segments: (() => Promise<Bytes>)[] = [];
  /** The segment that is being filled. It grows, since many spools stay small. */
  #tail: Bytes = new Uint8Array();
  #cachedSegment?: { index: number; bytes: Promise<Bytes> };

  constructor(store: SpillStore) {
    this.#store = store;
  }

  /** Copies the chunk. Each call must end before the next begins. */
  async append(chunk: Bytes) {
    for (let from = 0; from < chunk.length;) {
      const filled = this.size % SEGMENT_BYTES;
      const piece = chunk.subarray(from, from + SEGMENT_BYTES - filled);
      if (filled + piece.length > this.#tail.length) {
        const grown = new Uint8Array(Math.min(SEGMENT_BYTES, 2 * (this.size + piece.length)));
        grown.set(this.#tail);
        this.#tail = grown;
      }
      this.#tail.set(piece, filled);
      if (filled + piece.length === SEGMENT_BYTES) {
        const bytes = this.#tail;
        this.#segments.push(await this.#store.put(bytes));
        this.#cachedSegment = { index: this.#segments.length - 1, bytes: Promise.resolve(bytes) };
        this.#tail = new Uint8Array();
      }
      this.size += piece.length;
      from += piece.length;
    }
  }

  /** From `offset` to the end of its segment, or of what has arrived. */
  async readFrom(offset: number): Promise<Bytes> {
    const index = Math.floor(offset / SEGMENT_BYTES);
    const get = this.#segments[index];
    if (!get) return this.#tail.subarray(offset % SEGMENT_BYTES, this.size % SEGMENT_BYTES);
    if (this.#cachedSegment?.index !== index) this.#cachedSegment = { index, bytes: get() };
    return (await this.#cachedSegment.bytes).subarray(offset % SEGMENT_BYTES);
  }

  async read(offset: number, length: number): Promise<Bytes> {
    const pieces = [];
    for (let position = offset, end = Math.min(offset + length, this.size); position < end;) {
      const piece = (await this.readFrom(position)).subarray(0, end - position);
      pieces.push(piece);
      position += piece.length;
    }
    return concatBytes(pieces);
  }
}
