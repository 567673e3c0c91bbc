// What a running job needs from its platform and from its caller.

import type { Assets } from "./assets.ts";
import type { Bytes, JobSpec, WorkerRequest } from "./messages.ts";

/** Storage outside the heap: Blobs in a browser, a temporary file in Node. */
export interface SpillStore {
  /** Stores `bytes`, and returns a function that reads them back. */
  put(bytes: Bytes): Promise<() => Promise<Bytes>>;
  close(): void;
}

/** What differs between a browser and Node, as the runner sees it. */
export interface RunnerEnvironment {
  assets: Assets;
  /** Awaited between units of work, to yield to other jobs and cancellations. */
  yieldIfDue(): Promise<void> | undefined;
  createSpillStore(): SpillStore;
  /** `Blob.slice` copies an in-memory Blob, so Blobs must be streamed whole. */
  copiesBlobSlices?: boolean;
}

export interface JobContext extends RunnerEnvironment {
  spec: JobSpec;
  /** Sends a request to the caller, and resolves to its reply. */
  request<Reply = void>(request: WorkerRequest): Promise<Reply>;
}
