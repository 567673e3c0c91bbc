// Byte arrays in the engine's requests are views of its memory, valid until its next step. This copies them.

import type { Request } from "../generated/engine.js";
import type { Bytes } from "../shared/messages.ts";

/** The doubles come first, which aligns them. */
const BATCH_FIELDS = ["lines", "numbers", "kinds", "ascii", "text"] as const;

/** Returns a request that can be stored or transferred. Its bytes are copied into `spareBuffer` if they fit. */
export function copyRequest(request: Request, spareBuffer?: ArrayBuffer): Request {
  if ("bytes" in request) packViews(request, ["bytes"], spareBuffer);
  if ("rows" in request) packViews(request.rows, BATCH_FIELDS, spareBuffer);
  if ("cells" in request) packViews(request.cells, BATCH_FIELDS, spareBuffer);
  // Storing a view stores all of its buffer.
  if (request.kind === "block")
    return { ...request, lineSteps: request.lineSteps.slice(), values: request.values.slice() };
  return request;
}

function packViews<Part extends string>(
  holder: Record<Part, Bytes>,
  parts: readonly Part[],
  spareBuffer?: ArrayBuffer,
) {
  const size = parts.reduce((size, part) => size + holder[part].length, 0);
  const buffer =
    spareBuffer && spareBuffer.byteLength >= size ? spareBuffer : new ArrayBuffer(size + (size >> 2));
  let offset = 0;
  for (const part of parts) {
    const copy = new Uint8Array(buffer, offset, holder[part].length);
    copy.set(holder[part]);
    holder[part] = copy;
    offset += copy.length;
  }
}
