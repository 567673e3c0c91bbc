// Prepares messages for `postMessage`, so that their buffers are transferred instead of cloned.

import type { Bytes, ToCaller, ToRunner } from "./messages.ts";

/** Unlike `instanceof`, this holds for a buffer from another realm. */
export const isArrayBuffer = (value: unknown): value is ArrayBuffer =>
  /ArrayBuffer]$/.test(Object.prototype.toString.call(value));

export const toBytes = (data: Bytes | ArrayBuffer): Bytes =>
  isArrayBuffer(data) ? new Uint8Array(data) : data;

/** Returns the message to post, and its transfer list. */
export function prepareForRunner(message: ToRunner): [ToRunner, ArrayBuffer[]] {
  const reply = "reply" in message && message.reply;
  if (isArrayBuffer(reply)) return [message, [reply]];
  if (!ArrayBuffer.isView(reply)) return [message, []];
  // Posting a view would clone the whole of the app's buffer.
  const copy = (reply as Uint8Array).slice();
  return [{ ...message, reply: copy }, [copy.buffer]];
}

/** A request owns its buffers, so they can be transferred to the caller. */
export function getTransferList(message: ToCaller): ArrayBuffer[] {
  return "request" in message ? [...new Set(findBuffers(message.request))] : [];
}

function findBuffers(value: unknown): ArrayBuffer[] {
  if (value instanceof Uint8Array) return [value.buffer as ArrayBuffer];
  return typeof value === "object" && value && !Array.isArray(value)
    ? Object.values(value).flatMap(findBuffers)
    : [];
}
