// Support for test runners, which replace Node's globals with jsdom or happy-dom, or run code in a `vm` context.

import { Blob as NodeBlob } from "node:buffer";
import type { ToCaller } from "../../shared/messages.ts";

/** Whether the globals are not Node's own. The engine then runs in a worker thread, where they are. */
export const hasForeignGlobals = Object(globalThis.Blob) !== NodeBlob || !(NodeBlob instanceof Function);

/** Converts the Blobs of a result to the environment's class, since its `File` and `FormData` accept no other. */
export async function convertBlobs(message: ToCaller): Promise<ToCaller> {
  if (!("result" in message) || Object(Blob) === NodeBlob) return message;
  const convertBlob = async (blob?: Blob) =>
    blob && new Blob([new Uint8Array(await blob.arrayBuffer())], { type: blob.type });
  const { blob, rejected } = message.result;
  return {
    ...message,
    result: { ...message.result, blob: await convertBlob(blob), rejected: await convertBlob(rejected) },
  };
}
