import type { Bytes } from "./messages.ts";

/** A stage of the output pipeline. */
export interface Sink {
  /** The type of the file, if this stage determines it. */
  mediaType?: string;
  /** `bytes` may be a view of WebAssembly memory. It is valid only until the function returns. */
  write(bytes: Bytes): unknown;
  close?(): unknown;
  /** Frees WebAssembly memory, which is not garbage-collected. */
  free?(): void;
}
