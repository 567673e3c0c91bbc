// Writes the engine's blocks as they arrive, under a key prefix that belongs to no job yet.

import type { Block } from "../../generated/engine.js";
import { freeBuffer } from "../../shared/free-buffer.ts";
import { runWriteTransaction, type WriteTransaction } from "./database.ts";
import { type BlockKey, type BlockMetadata, STATES } from "./format.ts";
import { createRemovedError } from "./jobs.ts";

/** Each transaction waits for the disk, so several blocks share one. The engine fills the next meanwhile. */
const BLOCKS_PER_TRANSACTION = 16;

export class DraftWriter {
  readonly name = crypto.randomUUID();
  readonly #reason: string;
  readonly #bufferedBlocks: Block[] = [];
  #pendingWrite = Promise.resolve();

  /** `reason` starts each row's history. */
  constructor(reason: string) {
    this.#reason = reason;
  }

  /**
   * Applies backpressure while a write is pending. Blocks that the engine has already sent join the next
   * write, which is started only by the block that reaches `BLOCKS_PER_TRANSACTION`.
   */
  async add(block: Block): Promise<void> {
    if (this.#bufferedBlocks.push(block) === BLOCKS_PER_TRANSACTION) await this.#beginWrite();
  }

  async finish(): Promise<void> {
    await this.#beginWrite();
    await this.#pendingWrite;
  }

  /** Throws if the draft was deleted, by an abort or with the site's data: further blocks would be orphaned. */
  async requireIntact(transaction: WriteTransaction): Promise<void> {
    if (!(await transaction.objectStore("drafts").get(this.name))) throw createRemovedError();
  }

  async #beginWrite(): Promise<void> {
    await this.#pendingWrite;
    const blocks = this.#bufferedBlocks.splice(0);
    this.#pendingWrite = runWriteTransaction(async (transaction) => {
      await this.requireIntact(transaction);
      // Storing copies the bytes on this thread. Waiting for each block keeps the page's tasks short.
      for (const block of blocks) await this.#put(transaction, block);
    });
    // The next write awaits this promise, and rethrows its error.
    this.#pendingWrite.catch(() => {});
  }

  async #put(
    transaction: WriteTransaction,
    { firstRow, count, files, lineSteps, values }: Block,
  ): Promise<void> {
    const lastRow = firstRow + count - 1;
    const key: BlockKey = [this.name, lastRow];
    const metadata: BlockMetadata = {
      firstRow,
      files,
      lineSteps: new Float64Array(lineSteps.buffer),
      states: new Uint8Array(count).fill(STATES.indexOf("pending")),
      transitions: [
        { rows: [[firstRow, lastRow]], state: "pending", time: Date.now(), reason: this.#reason },
      ],
    };
    await Promise.all([
      transaction.objectStore("values").put(values, key),
      transaction.objectStore("ledgers").put(metadata, key),
    ]);
    freeBuffer(values);
  }
}
