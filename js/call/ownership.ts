// A call owns the streams that it is given: it handles their errors from the start, and closes them however it ends.

import { comparePaths } from "../shared/compare-paths.ts";

/** The method by which a source that knows its own parts lists them. */
export const LIST_PARTS = Symbol.for("csv-preflight.parts");

const ignoreError = () => {};

/**
 * Flattens `source` into a list of single sources. Call it before the first `await`, since a Node stream that fails
 * without an `error` listener ends the process. The stream's iterator still throws that error later.
 */
export function claimSource(source: unknown, items: unknown[] = []): unknown[] {
  const object = Object(source);
  if (
    typeof source === "string" ||
    ArrayBuffer.isView(source) ||
    !object[Symbol.iterator] ||
    object[Symbol.asyncIterator]
  ) {
    if (object.destroy) object.on?.("error", ignoreError);
    items.push(source);
    return items;
  }
  const start = items.length;
  try {
    for (const item of object) claimSource(item, items);
  } catch (error) {
    // Deferred, so that the streams before it are still closed.
    items.push({ [LIST_PARTS]: () => Promise.reject(error) });
  }
  const files = items.slice(start) as File[];
  // A browser lists a directory in the file system's order, which differs between devices.
  if (files.every((file) => file?.webkitRelativePath)) {
    files.sort((a, b) => comparePaths(a.webkitRelativePath, b.webkitRelativePath));
    for (const [index, file] of files.entries()) items[start + index] = file;
  }
  return items;
}

/** Prevents an unhandled rejection of `value`, if it is a promise that may be awaited late or never. */
export function markHandled(value: unknown): void {
  Object(value).catch?.(ignoreError);
}

/** Closes `item` if it is a stream or a response. It does not wait for a read in progress. */
export function closeStream(item: unknown): void {
  const stream = Object(item);
  if (stream.getReader) markHandled(stream.cancel());
  else if (stream[Symbol.asyncIterator]) destroyNodeStream(stream);
  else if (stream.headers && stream.body) closeStream(stream.body);
}

function destroyNodeStream(stream: {
  destroy?(): void;
  readableEnded?: boolean;
  httpVersion?: string;
  method?: string;
}) {
  if (stream.readableEnded) return;
  // As in `stream.pipeline`, a server's request is detached from its socket, on which the response is still to be sent.
  if (stream.httpVersion && stream.method) Reflect.set(stream, "socket", null);
  stream.destroy?.();
}
