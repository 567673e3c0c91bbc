// Routes a job's output. Rows go to the caller; bytes go through an optional writer, gzip and age to the caller or a Blob.

import { createStorageFullError } from "../error.ts";
import type { Destination, Format, Request } from "../generated/engine.js";
import { createCompressor } from "../host/gzip.ts";
import type * as Age from "../lazy/age.ts";
import type * as Writers from "../lazy/writers.ts";
import type { Assets } from "../shared/assets.ts";
import { isBlobStored } from "../shared/blob-storage.ts";
import { freeBuffer } from "../shared/free-buffer.ts";
import type { JobContext } from "../shared/job-context.ts";
import { type Bytes, writesOutput } from "../shared/messages.ts";
import type { Sink } from "../shared/sink.ts";
import { copyRequest } from "./copy-request.ts";

/** The limit on unacknowledged deliveries. More than one lets both threads run concurrently. */
const MAX_PENDING_DELIVERIES = 3;

const CSV = "text/csv";
/** A writer states its own. */
const MEDIA_TYPES: Partial<Record<Format, string>> = {
  json: "application/json",
  ndjson: "application/x-ndjson",
};

export const loadWriters = (assets: Assets) => assets.script<typeof Writers>("writers");

/** Up to this size, verifying that a Blob was stored is not worth the latency. */
const MAX_UNVERIFIED_BLOB_BYTES = 1 << 20;

/** Each chunk becomes a Blob at once, which a browser keeps outside the worker's memory. */
class BlobSink implements Sink {
  readonly chunks: Blob[] = [];

  write(bytes: Bytes) {
    this.chunks.push(new Blob([bytes]));
    freeBuffer(bytes);
  }

  async finish(type: string): Promise<Blob> {
    const blob = new Blob(this.chunks, { type });
    if (blob.size <= MAX_UNVERIFIED_BLOB_BYTES || (await isBlobStored(blob))) return blob;
    throw createStorageFullError(`for the output. Stream it with the option "to".`);
  }
}

export class Output {
  readonly #context: JobContext;
  readonly #blob = new BlobSink();
  readonly #rejected = new BlobSink();
  readonly #deliveries: Promise<void>[] = [];
  /** Buffers that the caller has returned. Reuse is cheaper than allocating new pages. */
  readonly #spareBuffers: ArrayBuffer[] = [];
  #sink: Sink = this.#blob;
  #rejectedSink: Sink = this.#rejected;

  constructor(context: JobContext) {
    this.#context = context;
  }

  async start() {
    const { assets, spec } = this.#context;
    const deliver = (bytes: Bytes) => this.deliver({ kind: "write", to: "output", bytes });
    if (spec.streamsOutput) this.#sink = { write: deliver };
    if (!writesOutput(spec.call)) return;
    if (spec.encryptTo) {
      this.#sink = await (await assets.script<typeof Age>("age")).encrypt(spec.encryptTo, this.#sink);
    }
    if (spec.compress) this.#sink = await createCompressor(assets, this.#sink);
  }

  async openWriter(to: Destination, description: string) {
    const { assets, spec } = this.#context;
    const { createWriterSink } = await loadWriters(assets);
    const addWriter = (format: string, next: Sink) =>
      createWriterSink(assets, { content: to, format, description }, next);
    if (to === "output") this.#sink = addWriter(spec.format as Format, this.#sink);
    else this.#rejectedSink = addWriter("xlsx", this.#rejected);
  }

  async write(to: Destination, bytes: Bytes) {
    if (bytes.length > 0) await (to === "output" ? this.#sink : this.#rejectedSink).write(bytes);
  }

  /** Sends rows or bytes to the caller, and waits only on backpressure. */
  async deliver(request: Request) {
    const delivery = this.#context
      .request(copyRequest(request, this.#spareBuffers.pop()))
      .then((reply: unknown) => {
        if (reply instanceof ArrayBuffer) this.#spareBuffers.push(reply);
      });
    delivery.catch(() => {});
    if (this.#deliveries.push(delivery) > MAX_PENDING_DELIVERIES) await this.#deliveries.shift();
  }

  free() {
    this.#sink.free?.();
    this.#rejectedSink.free?.();
  }

  /** With `isInvalid`, the output is left unfinished. */
  async finish(isInvalid: boolean): Promise<{ blob?: Blob; rejected?: Blob }> {
    const { call, format, compress, encryptTo, streamsOutput } = this.#context.spec;
    if (!isInvalid) for (const sink of [this.#rejectedSink, this.#sink]) await sink.close?.();
    await Promise.all(this.#deliveries);
    if (isInvalid || !writesOutput(call)) return {};
    const type = encryptTo
      ? "application/octet-stream"
      : compress
        ? "application/gzip"
        : (this.#sink.mediaType ?? MEDIA_TYPES[format ?? "csv"] ?? CSV);
    return {
      blob: streamsOutput ? undefined : await this.#blob.finish(type),
      rejected:
        this.#rejected.chunks.length > 0
          ? await this.#rejected.finish(this.#rejectedSink.mediaType ?? CSV)
          : undefined,
    };
  }
}
