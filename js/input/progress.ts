// Converts the bytes read over all passes into one monotonic progress value.

import type { ReadPosition } from "../generated/engine.js";
import type { JobContext } from "../shared/job-context.ts";
import { writesOutput } from "../shared/messages.ts";
import type { Progress } from "../types.ts";

const REPORT_INTERVAL_MS = 50;

export class ProgressMeter {
  readonly #context: JobContext;
  readonly #started = performance.now();
  /** Each part's size, or as much of a stream as has arrived. */
  readonly #sizes: { bytes: number; isKnown: boolean }[];
  #total = 0;
  #unknownSizeCount = 0;
  #step: Progress["step"] = "unpack";
  #position: ReadPosition = { pass: 0, passes: 1, looksAhead: false, rows: 0 };
  #readInPass = 0;
  #processedBytes = 0;
  #fraction = 0;
  #bytes = 0;
  #reportedAt = -Infinity;

  constructor(context: JobContext) {
    this.#context = context;
    this.#sizes = context.spec.parts.map(({ size }) => ({ bytes: size ?? 0, isKnown: size !== undefined }));
    for (const { bytes, isKnown } of this.#sizes) {
      this.#total += bytes;
      this.#unknownSizeCount += Number(!isKnown);
    }
  }

  /** The source's size, as far as it is known. */
  get sourceBytes(): number {
    return this.#total;
  }

  /** Records that `bytes` of a stream have arrived in total. */
  setStreamSize(part: number, bytes: number, hasEnded: boolean) {
    const size = this.#sizes[part];
    if (!size || (size.isKnown && bytes <= size.bytes && !hasEnded)) return;
    this.#total += bytes - size.bytes;
    this.#unknownSizeCount += Number(size.isKnown) - Number(hasEnded);
    this.#sizes[part] = { bytes, isKnown: hasEnded };
  }

  /** Records that the engine read `bytes` of the source. A lookahead stream may read `ahead` more. */
  recordRead(bytes: number, ahead: number, position: ReadPosition) {
    const { call } = this.#context.spec;
    const verb = writesOutput(call) ? "convert" : call.verb;
    const isNamed = verb === "infer" || verb === "convert" || verb === "read";
    this.#step = position.pass + 1 < position.passes ? "infer" : isNamed ? verb : "validate";
    if (position.pass !== this.#position.pass) this.#readInPass = 0;
    if (!position.looksAhead) this.#readInPass += bytes;
    this.#position = position;
    this.#advance(bytes, position.looksAhead ? ahead : 0);
  }

  recordUnpacked(bytes: number, ahead: number) {
    this.#step = "unpack";
    this.#advance(bytes, ahead);
  }

  /** The estimate of remaining work changes, so each step advances by its fraction of the remainder. */
  #advance(bytes: number, extraBytes: number) {
    const { pass, passes, rows } = this.#position;
    const remainingBytes =
      Math.max(0, this.#total * Math.max(1, passes - pass) - this.#readInPass) + extraBytes;
    this.#processedBytes += bytes;
    if (this.#unknownSizeCount > 0) this.#fraction = this.#bytes / (this.#total || 1);
    if (bytes > 0) this.#fraction += ((1 - this.#fraction) * bytes) / (bytes + remainingBytes);
    this.#bytes = Math.max(this.#bytes, Math.floor(this.#fraction * this.#total));
    if (performance.now() - this.#reportedAt < REPORT_INTERVAL_MS) return;
    this.#report(rows, remainingBytes)?.catch(() => {});
  }

  async finish(report: string) {
    if (!this.#context.spec.reportsProgress) return;
    this.#bytes = this.#total;
    this.#unknownSizeCount = 0;
    await this.#report(JSON.parse(report).counts?.records ?? 0, 0);
  }

  #report(rows: number, remainingBytes: number) {
    if (!this.#context.spec.reportsProgress) return;
    this.#reportedAt = performance.now();
    const seconds = Math.max(this.#reportedAt - this.#started, 1) / 1000;
    const isKnown = this.#unknownSizeCount === 0;
    const progress: Progress = {
      step: this.#step,
      bytes: this.#bytes,
      totalBytes: isKnown ? this.#total : null,
      rows,
      bytesPerSecond: Math.round(this.#bytes / seconds),
      secondsLeft:
        isKnown && (this.#processedBytes > 0 || remainingBytes === 0)
          ? (remainingBytes * seconds) / (this.#processedBytes || 1)
          : null,
    };
    return this.#context.request({ kind: "progress", progress });
  }
}
