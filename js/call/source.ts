// Normalizes any supported source into a list of parts.

import { platform } from "#platform";
import { createFileChangedError, describeFile, getErrorMessage, PreflightError } from "../error.ts";
import { comparePaths } from "../shared/compare-paths.ts";
import type { Bytes, OpenPart } from "../shared/messages.ts";
import { isArrayBuffer } from "../shared/transfer.ts";
import { closeStream, LIST_PARTS, markHandled } from "./ownership.ts";
import { yieldIfDue } from "./scheduler.ts";

const TEXT_SLICE_LENGTH = 1 << 20;

const MEDIA_TYPE_PARAMETER = /;\s*([^\s;=]+)=(?:"((?:\\.|[^"\\])*)"|([^\s;,]*))/g;

/** Opens the `items` that `claimSource` returned. Adds to `parts` as it goes, so that they can be closed if it fails. */
export async function openSource(items: unknown[], parts: OpenPart[], signal: AbortSignal): Promise<void> {
  for (const [index, item] of items.entries()) {
    if (index > 0) await yieldIfDue();
    signal.throwIfAborted();
    await openItem(item, parts, signal);
  }
}

/** Uses duck typing, since classes differ between realms. */
async function openItem(source: unknown, parts: OpenPart[], signal: AbortSignal): Promise<void> {
  const object = Object(source);
  const bytes = asBytes(source);
  if (typeof source === "string") {
    if (source !== "" && !/[\r\n]/.test(source)) {
      const hint = 'Pass a File or a Response or, in Node, paths("…") from "csv-preflight/node"';
      throw new PreflightError(
        "options",
        `A string is read as CSV text, but this one has no line break. ${hint}.`,
      );
    }
    parts.push(createBytesPart(await encode(source, signal)));
  } else if (bytes) {
    parts.push(createBytesPart(bytes));
  } else if (object[LIST_PARTS]) {
    for (const part of await object[LIST_PARTS]()) parts.push(part);
  } else if (object.arrayBuffer && object.slice) {
    parts.push(createBlobPart(object, object.webkitRelativePath));
  } else if (object.arrayBuffer && object.headers) {
    parts.push(createResponsePart(object));
  } else if (object.getReader || object.kind === "file" || object.kind === "directory") {
    if (object.getReader) parts.push(createStreamPart(object));
    else await addHandle(object, object.kind === "file" ? "" : object.name, parts);
  } else if (object[Symbol.asyncIterator]) {
    parts.push(createStreamPart(object));
  } else {
    const kinds = "a File, Blob, bytes, stream, Response or CSV text, or a list of these";
    const actual = object.then
      ? "a promise: await it first"
      : source == null
        ? source
        : `of type ${typeof source}`;
    throw new PreflightError("options", `The source must be ${kinds}. This one is ${actual}.`);
  }
}

function asBytes(value: unknown): Bytes | undefined {
  if (ArrayBuffer.isView(value))
    return new Uint8Array(value.buffer as ArrayBuffer, value.byteOffset, value.byteLength);
  return isArrayBuffer(value) ? new Uint8Array(value) : undefined;
}

/** Returns `end`, or `end - 1` if `end` would split a surrogate pair. */
const findSplitIndex = (text: string, end: number) =>
  text.charCodeAt(end - 1) >> 10 === 0x36 ? end - 1 : end;

async function encode(text: string, signal: AbortSignal): Promise<Bytes> {
  // Pages that are never written take no memory.
  const bytes = new Uint8Array(text.length * 3);
  let size = 0;
  for (let from = 0, to = 0; from < text.length; from = to) {
    to = findSplitIndex(text, from + TEXT_SLICE_LENGTH);
    size += new TextEncoder().encodeInto(text.slice(from, to), bytes.subarray(size)).written;
    await yieldIfDue();
    signal.throwIfAborted();
  }
  return bytes.subarray(0, size);
}

function createBytesPart(bytes: Bytes): OpenPart {
  return { part: { size: bytes.length }, slice: (offset, length) => bytes.subarray(offset, offset + length) };
}

function createBlobPart(blob: Blob, path?: string): OpenPart {
  const part = { size: blob.size, name: path || (blob as File).name || undefined, inDirectory: !!path };
  if (platform.postsBlobs) return { part: { ...part, blob } };
  return {
    part,
    slice: (offset, length) =>
      blob
        .slice(offset, offset + length)
        .arrayBuffer()
        .catch(() => Promise.reject(createFileChangedError(part.name))),
  };
}

async function addHandle(handle: FileSystemHandle, path: string, parts: OpenPart[]) {
  try {
    if (handle.kind === "file")
      return void parts.push(createBlobPart(await (handle as FileSystemFileHandle).getFile(), path));
    const children = [];
    for await (const child of (handle as FileSystemDirectoryHandle).values()) children.push(child);
    children.sort((a, b) => comparePaths(a.name, b.name));
    for (const child of children) await addHandle(child, `${path}/${child.name}`, parts);
  } catch (cause) {
    throw createUnreadableError(path || handle.name, cause);
  }
}

function createResponsePart(response: Response): OpenPart {
  const { ok, status, url, headers, body, bodyUsed, type } = response;
  // The query is left out: it may hold a token.
  const name = url.match(/^https?:\/\/[^?#]*\/([^/?#]+)(?:$|[?#])/)?.[1];
  if (!ok || bodyUsed) {
    const problem = ok ? "the response was read already" : `the server answered with status ${status}`;
    throw createUnreadableError(name, problem);
  }
  // The length is that of the bytes on the wire, and another origin may hide that they were compressed.
  const isExact = type !== "cors" && !headers.has("content-encoding");
  const size = (isExact && Number(headers.get("content-length"))) || undefined;
  if (!body) return createBytesPart(new Uint8Array());
  const openPart = createStreamPart(body, name, size);
  openPart.part.charset = getCharset(headers.get("content-type") ?? "");
  return openPart;
}

/** Matches every parameter, so that `charset=` inside the quoted value of another is not mistaken for one. */
function getCharset(contentType: string): string | undefined {
  for (const [, name, quotedValue, token] of contentType.matchAll(MEDIA_TYPE_PARAMETER)) {
    if (name?.toLowerCase() === "charset") return quotedValue ?? token;
  }
}

export function createStreamPart(
  stream: ReadableStream | AsyncIterable<unknown>,
  name?: string,
  size?: number,
): OpenPart {
  if (Object(stream).locked) throw createUnreadableError(name, "its stream is in use, or was read already");
  const reader = "getReader" in stream ? stream.getReader() : undefined;
  // A reader's `cancel` acts at once, where an iterator's `return` would wait for the read in progress.
  const chunks = reader
    ? { next: () => reader.read(), return: () => reader.cancel() }
    : (stream as AsyncIterable<unknown>)[Symbol.asyncIterator]();
  let pendingSurrogate = "";
  let rest: Bytes = new Uint8Array();

  async function next(): Promise<Bytes | undefined> {
    const { done, value } = await chunks.next();
    if (done && !pendingSurrogate) return;
    if (done || typeof value === "string") {
      const text = pendingSurrogate + (done ? "" : value);
      const end = done ? text.length : findSplitIndex(text, text.length);
      pendingSurrogate = text.slice(end);
      return encode(text.slice(0, end), new AbortController().signal);
    }
    const bytes = asBytes(value);
    if (!bytes) throw new PreflightError("options", "A stream that is a source must give bytes or text.");
    return bytes;
  }

  return {
    part: { name, size, isStream: true },
    async pull() {
      while (rest.length === 0) {
        const chunk = await next().catch((cause) => Promise.reject(createUnreadableError(name, cause)));
        if (!chunk) return;
        rest = chunk;
        await yieldIfDue();
      }
      // A huge chunk is passed on in pieces, since each is copied on the app's thread.
      const piece = rest.subarray(0, 4 << 20);
      rest = rest.subarray(piece.length);
      return piece;
    },
    close() {
      if (!reader) closeStream(stream);
      markHandled(chunks.return?.());
    },
  };
}

export function createUnreadableError(name: string | undefined, cause: unknown): PreflightError {
  if (cause instanceof PreflightError) return cause;
  const message = `${describeFile(name)} could not be read: ${getErrorMessage(cause).replace(/\.$/, "")}. Check it, and try again.`;
  return new PreflightError("unreadable", message, { cause });
}
