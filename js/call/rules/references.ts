// Reads the tables of the option `references`, each in a call of its own.

import { createOptionError, PreflightError } from "../../error.ts";
import type { Call, Request } from "../../generated/engine.js";
import type { Bytes } from "../../shared/messages.ts";
import type { Options, Reference, Source } from "../../types.ts";
import { createStreamPart } from "../source.ts";

export type RunCall = (
  call: Call,
  source: Source,
  options: Options,
  handlers: { block(): void; write(request: { bytes: Bytes }): void },
) => Promise<unknown>;

/** A stream can be read only once, but several keys, and later calls, may refer to it. */
const bufferedStreams = new WeakMap<object, Promise<Blob>>();

/** Returns the reply to the request: the output of the verb `keys`, or nothing if `references` lacks the table. */
export async function readReference(
  { resource, options: json }: Extract<Request, { kind: "reference" }>,
  { references = {}, decryptWith, limits, region }: Options,
  signal: AbortSignal,
  runCall: RunCall,
): Promise<ArrayBuffer | undefined> {
  if (!Object.hasOwn(references, resource)) return undefined;
  const reference = references[resource];
  const { source, ...ownOptions } = (
    "source" in Object(reference) ? reference : { source: reference }
  ) as Reference;
  const chunks: Bytes[] = [];
  try {
    const options = { decryptWith, limits, region, ...ownOptions, ...JSON.parse(json), signal };
    // With a handler for blocks, the output is streamed.
    const handlers = { block() {}, write: ({ bytes }: { bytes: Bytes }) => void chunks.push(bytes) };
    await runCall({ verb: "keys" }, await makeReusable(source), options, handlers);
  } catch (error) {
    if (!(error instanceof PreflightError) || error.code === "internal") throw error;
    throw createOptionError("references", `has a table "${resource}" that cannot be used. ${error.message}`);
  }
  return new Blob(chunks).arrayBuffer();
}

function makeReusable(source: Source): Source | Promise<Source> {
  const object = Object(source);
  if (object.headers && object.clone && !object.bodyUsed) return object.clone();
  if (!object.getReader && !object[Symbol.asyncIterator]) return source;
  if (!bufferedStreams.has(object)) bufferedStreams.set(object, readToBlob(object));
  return bufferedStreams.get(object) as Promise<Blob>;
}

async function readToBlob(stream: ReadableStream | AsyncIterable<unknown>): Promise<Blob> {
  const { pull } = createStreamPart(stream);
  const chunks: Blob[] = [];
  for (let chunk = await pull?.(); chunk; chunk = await pull?.()) chunks.push(new Blob([chunk]));
  return new Blob(chunks);
}
