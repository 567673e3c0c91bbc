// The messages between a call, on the app's thread, and the runner, on the engine's thread.
// They cross to a worker, except for small jobs in Node, where they are plain function calls.

import type { ErrorDetails } from "../error.ts";
import type { Call, Destination, ErrorCode, Request, Schema } from "../generated/engine.js";
import type { Options, Progress } from "../types.ts";

export type Bytes = Uint8Array<ArrayBuffer>;

/** Whether the call writes its rows out, and its rejected rows. */
export function writesOutput({ verb }: Call): boolean {
  return verb === "convert" || verb === "review" || verb === "stage";
}

/** One file of a source. Without a `blob`, the runner asks for its bytes. */
export interface Part {
  name?: string;
  /** It was listed from a directory, so it may not be CSV. */
  inDirectory?: boolean;
  blob?: Blob;
  /** It can be read only once, from start to end, and its `size` is at best a hint. */
  isStream?: boolean;
  size?: number;
  /** The `charset` of a response's Content-Type. */
  charset?: string;
}

/** A part, and the functions that read its bytes for the runner. */
export interface OpenPart {
  part: Part;
  /** A buffer, unlike a view, is not used again by the part, so it reaches a worker without a copy. */
  slice?(offset: number, length: number): Bytes | Promise<Bytes | ArrayBuffer>;
  /** The next chunk, or nothing at the end. */
  pull?(): Promise<Bytes | undefined>;
  close?(): void;
}

export interface JobSpec extends Pick<Options, "glob" | "format" | "compress" | "encryptTo" | "decryptWith"> {
  call: Call;
  /** JSON of the plain options: all that the engine sees. */
  settings: string;
  parts: Part[];
  /** The output goes to the caller in chunks, not into a Blob. */
  streamsOutput: boolean;
  reportsProgress: boolean;
}

/** The engine's requests that only the caller can serve, and the runner's own. */
export type WorkerRequest =
  | Request
  | { kind: "slice"; part: number; offset: number; length: number }
  | { kind: "pull"; part: number }
  | { kind: "progress"; progress: Progress };

export interface TaskResult {
  report: string;
  refusal?: string | null;
  blob?: Blob;
  rejected?: Blob;
}

export interface Failure {
  code: ErrorCode;
  message: string;
  details?: ErrorDetails;
}

/** The arguments of a writer of crates/writers. */
export interface WriterSpec {
  content: Destination | "template";
  format: string;
  /** JSON of that crate's `Description`. */
  description: string;
}

/** A function of `crates/schemas`. */
export type SchemaTranslation = "generateCode" | "translateJsonSchema";

/**
 * A verb's job, or the JSON of a schema. Its `translation`, or else its output schema, is the result's `report`.
 * Or a writer, whose output for `input` is the result's `blob`.
 */
export type Task =
  | { spec: JobSpec }
  | { schema: string; translation?: SchemaTranslation }
  | { writer: WriterSpec; input: Blob[] };

export type ToRunner = { job: number } & (Task | { requestId: number; reply: unknown } | { cancel: true });

export type ToCaller = { job: number } & (
  | { requestId: number; request: WorkerRequest }
  | { result: TaskResult }
  | { failure: Failure }
);

/** Sends a job's messages to the runner. */
export type Send = (message: ToRunner) => void;

/** What differs between a browser and Node, as a call sees it. */
export interface Platform {
  /** Starts the runner unless it runs. `receive` gets this job's messages until it ends or is cancelled. */
  connect(job: number, receive: (message: ToCaller) => void, isSmall?: boolean): Send;
  /** Defined where small jobs run on the app's thread. It may read ahead, and `parts` then replay those bytes. */
  isSmallJob?(spec: JobSpec, parts: OpenPart[]): Promise<boolean>;
  /** Whether any Blob can be posted to the runner. If not, the caller serves its slices. */
  postsBlobs: boolean;
  /** Makes the next connection load its assets from this directory. */
  setAssetsUrl(url: string | URL): void;
  /** Yields to the event loop if this thread's time slice is used up. */
  yieldIfDue(): Promise<void> | undefined;
  /** Resolves in the next iteration of the event loop. */
  yieldToEventLoop(): Promise<void>;
  /** Defined only where the engine can be called synchronously. */
  outputSchema?(schema: string): Schema;
}
