// Decides whether a job is small enough to run on the app's thread, where it needs no worker to start.

import { clearTimeout, setTimeout } from "node:timers";
import { detectContainer, SIGNATURE_BYTES } from "../../input/signatures.ts";
import { concatBytes } from "../../shared/content.ts";
import type { Bytes, JobSpec, OpenPart } from "../../shared/messages.ts";
import { toBytes } from "../../shared/transfer.ts";

/** Of the input and the options together. The slowest inputs take about 3 ms per kilobyte. */
const MAX_SMALL_JOB_BYTES = 16 << 10;
/** How long to wait for streams to end. An invalid option must be reported even if a stream stalls. */
const READ_AHEAD_TIMEOUT_MS = 10;

const isCompoundFile = (bytes: Bytes) => bytes[0] === 0xd0 && bytes[1] === 0xcf;

export async function isSmallJob({ settings, encryptTo }: JobSpec, parts: OpenPart[]): Promise<boolean> {
  const knownBytes = parts.reduce((sum, { part }) => sum + (part.size ?? 0), settings.length);
  if (knownBytes > MAX_SMALL_JOB_BYTES || Object(encryptTo).passphrase) return false;
  let remainingBytes = MAX_SMALL_JOB_BYTES - settings.length;
  let timer: NodeJS.Timeout | undefined;
  const timeout =
    parts.some(({ pull }) => pull) &&
    new Promise<"timeout">((resolve) => {
      timer = setTimeout(resolve, READ_AHEAD_TIMEOUT_MS, "timeout");
    });
  try {
    for (const part of parts) {
      const bytes =
        timeout && part.pull ? await readStream(part, remainingBytes, timeout) : await readSlices(part);
      // The size of an archive or an xls file says nothing about its content, and a passphrase takes a second.
      if (!bytes || isCompoundFile(bytes) || detectContainer(bytes.subarray(0, SIGNATURE_BYTES)))
        return false;
      remainingBytes -= bytes.length;
    }
  } catch {
    // The runner gets the same error when it reads the part, after it has checked the options.
  } finally {
    clearTimeout(timer);
  }
  return remainingBytes >= 0;
}

async function readSlices(part: OpenPart): Promise<Bytes | undefined> {
  const data = await part.slice?.(0, part.part.size ?? 0);
  const bytes = data && toBytes(data);
  if (bytes) part.slice = (offset, length) => bytes.subarray(offset, offset + length);
  return bytes;
}

/** Returns the whole stream, or `undefined` if it exceeds `maxBytes` or `timeout`. `part` replays what was read. */
async function readStream(
  part: OpenPart,
  maxBytes: number,
  timeout: Promise<"timeout">,
): Promise<Bytes | undefined> {
  const pull = part.pull as NonNullable<OpenPart["pull"]>;
  const reads: Promise<Bytes | undefined>[] = [];
  part.pull = () => reads.shift() ?? pull();
  const chunks: Bytes[] = [];
  for (let size = 0; size <= maxBytes; size += (chunks.at(-1) as Bytes).length) {
    // Copied, since a source may reuse its buffer for the next chunk.
    const read = pull().then((chunk) => (chunk && chunk.length <= maxBytes ? chunk.slice() : chunk));
    reads.push(read);
    const chunk = await Promise.race([read, timeout]);
    if (chunk === "timeout") return;
    if (!chunk) return concatBytes(chunks);
    chunks.push(chunk);
  }
}
