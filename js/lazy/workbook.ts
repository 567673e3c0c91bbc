// The workbook reader of crates/workbook, as src/bindings/js_workbook.rs calls it.

import type { LineReader, Workbook } from "../generated/workbook.js";
import { createGlue } from "../generated/workbook-factory.js";
import { freeBuffer } from "../shared/free-buffer.ts";
import type { Bytes } from "../shared/messages.ts";

const NO_BYTES = new Uint8Array();

/** Each file has its own instance. A trap is isolated to that file, and its memory is released with it. */
export class WorkbookReader {
  /** Empty, or the failure in the format that crates/workbook/src/wasm.rs throws. No call follows a failure. */
  error = "";
  readonly #memory: WebAssembly.Memory;
  readonly #glue = createGlue();
  /** Kept here until the size is known. Growing a buffer in the module would leave it with several times that memory. */
  readonly #chunks: Bytes[] = [];
  #workbook!: Workbook;

  constructor(module: WebAssembly.Module) {
    this.#memory = this.#glue.initSync({ module }).memory;
  }

  /** `chunk` is a view of the engine's memory. */
  push(chunk: Uint8Array) {
    this.#chunks.push(chunk.slice());
  }

  open(recordBytes: number, expansion: number, expansionFreeBytes: number, sharedStringBytes: number) {
    this.#call(() => {
      const buffer = new this.#glue.FileBuffer(this.#chunks.reduce((size, { length }) => size + length, 0));
      for (const chunk of this.#chunks.splice(0)) {
        buffer.push(chunk);
        freeBuffer(chunk);
      }
      this.#workbook = buffer.open(recordBytes, expansion, expansionFreeBytes, sharedStringBytes);
    });
  }

  /** `optionJson` is the option `sheet`. */
  listSheets(optionJson: string): string {
    const sheet: string | number | null = JSON.parse(optionJson);
    const name = typeof sheet === "string" ? sheet : undefined;
    const position = typeof sheet === "number" ? Math.min(sheet, 2 ** 32 - 1) : undefined;
    return this.#call(() => this.#workbook.listSheets(name, position)) ?? "";
  }

  readSample(sheet: number, minLine: number | undefined): Uint8Array {
    return this.#call(() => this.#workbook.readSample(sheet, minLine)) ?? NO_BYTES;
  }

  formatHiddenRanges(sheet: number): string {
    return this.#workbook.formatHiddenRanges(sheet);
  }

  openLines(sheet: number) {
    const reader: LineReader | undefined = this.#call(() => this.#workbook.openLines(sheet));
    const lines = {
      error: "",
      fileOffset: 0,
      readChunk: () => {
        const chunk = this.#call(() => reader?.readChunk()) ?? NO_BYTES;
        lines.error = this.error;
        lines.fileOffset = this.#call(() => reader?.getFileOffset()) ?? 0;
        // The engine reads no further, and the next pass can reuse the memory.
        if (chunk.length === 0) this.#call(() => reader?.free());
        return chunk;
      },
    };
    return lines;
  }

  #call<Result>(action: () => Result): Result | undefined {
    try {
      if (!this.error) return action();
    } catch (thrown) {
      this.error = typeof thrown === "string" ? thrown : this.#describeTrap();
    }
  }

  /** A failed allocation traps like a panic. It is assumed if the memory cannot double. */
  #describeTrap(): string {
    try {
      this.#memory.grow(this.#memory.buffer.byteLength >>> 15);
      return "archive\0\0\0The workbook is cut short or damaged (a record is invalid). Download or save it again.";
    } catch {
      return "limit\0memory\0\0There is not enough memory to read this workbook. Split it, or save its sheet as CSV.";
    }
  }
}
