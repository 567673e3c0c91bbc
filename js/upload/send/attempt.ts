// One attempt to send a batch.

import { getErrorMessage } from "../../error.ts";
import type { OpenBatch } from "../store/batches.ts";
import type { Batch } from "../types.ts";
import { type AttemptResult, readResponse, readVerdict } from "./response.ts";
import type { UploadSettings } from "./settings.ts";

/** Timers overflow past this, and fire at once. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

export async function encodeBatch({ lines, coding }: OpenBatch): Promise<Batch["body"]> {
  const bytes = new TextEncoder().encode([...lines.values()].join(""));
  if (coding === "identity") return bytes;
  const compressed = new Blob([bytes]).stream().pipeThrough(new CompressionStream(coding));
  return new Uint8Array(await new Response(compressed).arrayBuffer());
}

export async function attemptBatch(
  { key, lines, coding }: OpenBatch,
  body: Batch["body"],
  settings: UploadSettings,
  stop: AbortSignal,
): Promise<AttemptResult> {
  const appHeaders = typeof settings.headers === "function" ? settings.headers() : settings.headers;
  const headers = new Headers(await raceWithAbort(Promise.resolve(appHeaders), stop));
  headers.set("Content-Type", "application/x-ndjson");
  // The header is a structured field, whose strings are quoted.
  headers.set("Idempotency-Key", `"${key}"`);
  if (coding !== "identity") headers.set("Content-Encoding", coding);

  stop.throwIfAborted();
  const timeout = AbortSignal.timeout(Math.min(settings.timeout, MAX_TIMEOUT_MS));
  const signal = AbortSignal.any([stop, timeout]);
  let response: unknown;
  let text = "";
  try {
    const batch = { url: settings.url, key, headers, body, signal };
    response = await raceWithAbort(
      Promise.resolve((settings.send ?? createFetchTransport(settings))(batch)),
      signal,
    );
    // A body that `send` has already read can't be read again, and is no reason to retry.
    if (response instanceof Response && !response.bodyUsed)
      text = await raceWithAbort(response.text(), signal);
    else if (response instanceof Response) response = undefined;
  } catch (cause) {
    stop.throwIfAborted();
    const reason = timeout.aborted
      ? `The server did not answer within ${settings.timeout / 1000} s.`
      : `The server could not be reached (${getErrorMessage(cause)}).`;
    return { kind: "retry", reason, failure: { kind: timeout.aborted ? "timeout" : "network" }, cause };
  }
  return response instanceof Response ? readResponse(response, text, lines) : readVerdict(response, lines);
}

function createFetchTransport({ credentials }: UploadSettings) {
  // Following a redirect could mistake a login page's 200 for success, or send the rows elsewhere.
  return ({ url, headers, body, signal }: Batch) =>
    fetch(url as string, { method: "POST", redirect: "manual", credentials, headers, body, signal });
}

/** An app's function may ignore the signal, and must not hang the upload if it does. */
export function raceWithAbort<T>(work: Promise<T>, signal: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal.reason);
    signal.addEventListener("abort", abort);
    if (signal.aborted) abort();
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}
