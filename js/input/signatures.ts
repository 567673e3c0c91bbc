// Detects wrappers and archives by their content, never by their name.

import type { Bytes } from "../shared/messages.ts";

/** age allows 1,024 bytes of whitespace before its armor. */
export const SIGNATURE_BYTES = 1024 + 64;

const TAR_HEADER_BYTES = 512;
const TAR_CHECKSUM = [148, 156] as const;

/** The patterns match the first bytes, decoded as Latin-1. */
// biome-ignore-start lint/suspicious/noControlCharactersInRegex: the signatures are binary
const SIGNATURES = [
  ["gzip", /^\x1f\x8b\x08/],
  // A split archive starts with a marker, even if it has only one part.
  ["zip", /^(PK\x07\x08|PK00)?PK(\x03\x04|\x05\x06)/],
  ["age", /^age-encryption\.org\/v1\n/],
  ["armored-age", /^(\xef\xbb\xbf)?[\t-\r ]*-----BEGIN AGE ENCRYPTED FILE-----/],
  ["tar", /^.{257}ustar( {2})?\0/s],
] as const;
// biome-ignore-end lint/suspicious/noControlCharactersInRegex: the signatures are binary

export function detectContainer(start: Bytes) {
  const text = String.fromCharCode.apply(null, start.subarray(0, SIGNATURE_BYTES) as unknown as number[]);
  return SIGNATURES.find(([, pattern]) => pattern.test(text))?.[0] ?? (isTarHeader(text) ? "tar" : undefined);
}

/** A v7 header and a GNU volume label have no signature, but they have a checksum. */
function isTarHeader(text: string): boolean {
  const [start, end] = TAR_CHECKSUM;
  const checksum = text.slice(start, end);
  if (text.length < TAR_HEADER_BYTES || !/^ *[0-7]+[\0 ]+$/.test(checksum) || !text.includes("\0"))
    return false;
  const header = text.slice(0, start).padEnd(end) + text.slice(end, TAR_HEADER_BYTES);
  return [...header].reduce((sum, byte) => sum + byte.charCodeAt(0), 0) === Number.parseInt(checksum, 8);
}

/** Whether `path` identifies its zip archive as a workbook or other document, which the engine gets whole. */
export function isDocumentMarker(path: string): boolean {
  return /^(\[Content_Types]\.xml|_rels\/\.rels|docProps\/|xl\/(workbook\.|(_rels|drawings|worksheets)\/)|mimetype$|Index\/Document\.iwa)/.test(
    path,
  );
}

/** The name in a zip archive's first header, which survives truncation. */
export function getFirstZipMemberName(start: Bytes): string {
  // A header has 3 where the marker of a split archive has 7 or "0".
  const header = start.subarray(start[2] === 3 ? 0 : 4);
  const [low = 0, high = 0] = header.subarray(26);
  return String.fromCharCode(...header.subarray(30, 30 + low + 256 * high));
}
