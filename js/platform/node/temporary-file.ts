// The spill store in Node: one temporary file for each job, created on first use.

import { type FileHandle, open, unlink } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { getErrorMessage, PreflightError } from "../../error.ts";
import type { SpillStore } from "../../shared/job-context.ts";
import type { Bytes } from "../../shared/messages.ts";

/** The file is unlinked immediately, so nothing remains on disk however the process ends. */
async function openUnlinkedFile(): Promise<FileHandle> {
  const path = join(tmpdir(), `csv-preflight-${crypto.randomUUID()}`);
  const file = await open(path, "wx+", 0o600);
  await unlink(path);
  return file;
}

/** Reads `length` bytes at `offset`, or fewer at the end of the file. */
export async function readAt(file: FileHandle, offset: number, length: number): Promise<Bytes> {
  const bytes = new Uint8Array(Buffer.allocUnsafeSlow(length).buffer);
  let filled = 0;
  while (filled < length) {
    const { bytesRead } = await file.read(bytes, filled, length - filled, offset + filled);
    if (bytesRead === 0) break;
    filled += bytesRead;
  }
  return bytes.subarray(0, filled);
}

export function createFileSpillStore(): SpillStore {
  let opening: Promise<FileHandle> | undefined;
  let isClosed = false;
  let size = 0;
  return {
    async put(bytes) {
      const [offset, length] = [size, bytes.length];
      size += length;
      try {
        if (isClosed) throw new Error("the job has ended");
        opening ??= openUnlinkedFile();
        const file = await opening;
        if ((await file.write(bytes, 0, length, offset)).bytesWritten < length) throw new Error("it is full");
        return () => readAt(file, offset, length);
      } catch (cause) {
        const problem = `The temporary directory can't hold this archive or stream (${getErrorMessage(cause)}).`;
        throw new PreflightError("limit", `${problem} Free some space, or set TMPDIR.`);
      }
    },
    close() {
      isClosed = true;
      opening?.then((file) => file.close()).catch(() => {});
    },
  };
}
