// One worker, and the jobs that run in it.

import { type JobSpec, type ToCaller, type ToRunner, writesOutput } from "../../shared/messages.ts";
import { prepareForRunner } from "../../shared/transfer.ts";
import type { LaunchedWorker } from "./launch.ts";

/** Handshake: the worker posts `"ready"` and receives the asset URLs. Job messages follow. */
export type ToWorker = ToRunner | { assets: Record<string, string> };
export type FromWorker = ToCaller | "ready" | "load-failed";

/**
 * A worker retains the Blobs that it created until garbage collection, which their size does not trigger.
 * Terminating the worker frees them before they fill the browser's store, which may be as small as 500 MB.
 */
const MAX_BLOB_BYTES = 200e6;

export class Connection {
  /** By job. Each gets its job's messages until that ends or is cancelled. */
  readonly receivers = new Map<number, (message: ToCaller) => void>();
  isRetired = false;
  readonly #launched: LaunchedWorker;
  /** The estimated size of each job's output Blob. */
  readonly #expectedBytes = new Map<number, number>();
  #blobBytes = 0;
  /** Queued until the worker is ready, since messages posted before its import has finished are lost. */
  #unsent: ToWorker[] | undefined;

  constructor(launched: LaunchedWorker) {
    const { worker, assets } = launched;
    this.#launched = launched;
    this.#unsent = [{ assets }];
    worker.onerror = worker.onmessageerror = (event: Event) => {
      event.preventDefault();
      this.#failAll();
    };
    worker.onmessage = ({ data }: MessageEvent<FromWorker>) => {
      if (data === "load-failed") this.#failAll();
      else if (data === "ready") this.#postUnsent();
      else this.#receive(data);
    };
  }

  get needsSuccessor(): boolean {
    return this.#blobBytes > MAX_BLOB_BYTES / 2;
  }

  send(message: ToRunner): void {
    this.#post(message);
    if ("spec" in message) this.#expectedBytes.set(message.job, estimateBlobBytes(message.spec));
    if ("cancel" in message) this.#end(message.job);
  }

  /** Accepts no new job, and terminates the worker after the last one. */
  retire(): void {
    this.isRetired = true;
    if (this.receivers.size === 0) this.#launched.stop();
  }

  #post(message: ToWorker) {
    if (this.#unsent) return void this.#unsent.push(message);
    const { worker } = this.#launched;
    if ("assets" in message) worker.postMessage(message);
    else worker.postMessage(...prepareForRunner(message));
  }

  #postUnsent(): void {
    const messages = this.#unsent ?? [];
    this.#unsent = undefined;
    try {
      for (const message of messages) this.#post(message);
    } catch {
      this.#failAll();
    }
  }

  #receive(message: ToCaller): void {
    const receiver = this.receivers.get(message.job);
    if (!("request" in message))
      this.#end(message.job, "result" in message ? message.result.blob : undefined);
    // A worker caches a failed import, and a shared module may have crashed.
    if ("failure" in message && message.failure.code === "internal") this.retire();
    receiver?.(message);
  }

  /** A job that ends without its Blob may have made most of it. */
  #end(job: number, blob?: Blob): void {
    this.#blobBytes += blob?.size ?? this.#expectedBytes.get(job) ?? 0;
    this.receivers.delete(job);
    this.#expectedBytes.delete(job);
    if (this.isRetired || this.#blobBytes > MAX_BLOB_BYTES) this.retire();
  }

  #failAll(): void {
    const message = this.#unsent
      ? this.#launched.startErrorMessage
      : "The worker of csv-preflight crashed. Try again.";
    for (const job of this.receivers.keys()) this.#receive({ job, failure: { code: "internal", message } });
    this.retire();
  }
}

function estimateBlobBytes({ call, streamsOutput, parts }: JobSpec): number {
  return writesOutput(call) && !streamsOutput ? parts.reduce((sum, { size = 0 }) => sum + size, 0) : 0;
}
