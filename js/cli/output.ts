// Atomic output. It is written to a temporary file, which `commit` renames to the target or, if the target is a
// pipe or a device, copies to it.

import { constants, createWriteStream, rmSync } from "node:fs";
import { access, type FileHandle, open, realpath, rename, stat } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pipeline } from "node:stream/promises";
import { PreflightError } from "../error.ts";
import { describeSystemError } from "./system-error.ts";

export interface Output {
  write(data: Uint8Array | string): Promise<void>;
  commit(): Promise<void>;
}

/** Without a `path`, or with `-`, the target is standard output. */
export async function openOutput(path = "-"): Promise<Output> {
  const throwWriteError = (cause: Error): never => {
    const target = path === "-" ? "standard output" : path;
    throw new PreflightError("options", `Could not write ${target}: ${describeSystemError(cause)}.`, {
      cause,
    });
  };
  const { file, commit } = await openTarget(path).catch(throwWriteError);
  return {
    write: (data) => file.writeFile(data).catch(throwWriteError),
    commit: () => commit().catch(throwWriteError),
  };
}

async function openTarget(path: string) {
  const existing = path === "-" ? undefined : await stat(path).catch(() => undefined);
  if (existing?.isDirectory()) throw new Error("it is a directory");
  const isStandard = path === "-" || path === "/dev/stdout";
  if (isStandard || (existing && !existing.isFile())) {
    const { file } = await createTemporaryFile(tmpdir(), 0o600);
    return { file, commit: () => copyToStream(file, isStandard ? process.stdout : createWriteStream(path)) };
  }

  // A link stays a link, and a private file stays private.
  const target = existing ? await realpath(path) : path;
  if (existing) await access(target, constants.W_OK);
  const { file, name } = await createTemporaryFile(dirname(target), existing ? 0o600 : 0o666);
  async function commit() {
    if (existing) {
      await file.chown(existing.uid, existing.gid).catch(() => {});
      await file.chmod(existing.mode);
    }
    await file.datasync();
    await file.close();
    await rename(name, target);
  }
  return { file, commit };
}

async function createTemporaryFile(directory: string, mode: number) {
  const name = join(directory, `.csv-preflight-${crypto.randomUUID()}.tmp`);
  const file = await open(name, "wx+", mode);
  // The listener also keeps the handle from being collected while it is open.
  process.once("exit", () => file && rmSync(name, { force: true }));
  return { file, name };
}

async function copyToStream(file: FileHandle, target: NodeJS.WritableStream): Promise<void> {
  const source = file.createReadStream({ start: 0, highWaterMark: 1 << 20 });
  await pipeline(source, target, { end: target !== process.stdout }).catch((error) => {
    // The reader, such as `head`, has closed the pipe.
    if (error.code !== "EPIPE") throw error;
  });
}
