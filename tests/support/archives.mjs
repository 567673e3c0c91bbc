// Archives and encrypted files, made by the real programs.

import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { createTemporaryDirectory } from "./packed.mjs";

const captureOutput = (program, args, options) =>
  execFileSync(program, args, { maxBuffer: 1 << 28, stdio: "pipe", ...options });

/** Members are stored in the order of `files`. */
export const createZip = (files, ...flags) =>
  captureOutput("zip", ["-q", ...flags, "-", ...Object.keys(files)], {
    cwd: createTemporaryDirectory(files),
  });
export const createTar = (files, ...flags) =>
  captureOutput("tar", ["-cf", "-", ...flags, ...Object.keys(files)], {
    cwd: createTemporaryDirectory(files),
  });
export const compressGzip = (input, ...flags) => captureOutput("gzip", ["-c", ...flags], { input });

export function createAgeKey() {
  const keyFile = `${captureOutput("age-keygen", [])}`;
  const path = join(createTemporaryDirectory({ key: keyFile }), "key");
  const [recipient] = keyFile.match(/age1\w+/);
  return {
    keyFile,
    recipient,
    identity: keyFile.match(/AGE-SECRET-KEY-\w+/)[0],
    encrypt: (input, ...flags) => captureOutput("age", ["-r", recipient, ...flags], { input }),
    decrypt: (input) => captureOutput("age", ["-d", "-i", path], { input }),
  };
}

/** Returns a copy of `bytes` with one bit inverted. A negative `position` counts from the end. */
export function flipBit(bytes, position) {
  const copy = Buffer.from(bytes);
  copy[position < 0 ? copy.length + position : position] ^= 1;
  return copy;
}
