// A table's file as an archive or encrypted, made by the real programs at their default settings.

import { execFileSync } from "node:child_process";
import { existsSync, renameSync } from "node:fs";
import { basename, join } from "node:path";
import { createAgeKey } from "../../tests/support/archives.mjs";
import { createTemporaryDirectory } from "../../tests/support/packed.mjs";
import { dataDirectory } from "./files.mjs";

let key;
let encryptedDirectory;

export function getAgeKey() {
  key ??= createAgeKey();
  return key;
}

const COMMANDS = {
  gz: (from, to) => ["sh", "-c", 'gzip -c "$0" > "$1"', from, to],
  zip: (from, to) => ["zip", "-q", to, from],
  "tar.gz": (from, to) => ["tar", "-czf", to, from],
  age: (from, to) => ["age", "-r", getAgeKey().recipient, "-o", to, from],
};

/** Returns the path of the packed file. */
export function packFile(file, packing) {
  // The key is temporary, so encrypted files are not cached.
  encryptedDirectory ??= createTemporaryDirectory();
  const path = join(packing === "age" ? encryptedDirectory : dataDirectory, `${file.name}.csv.${packing}`);
  if (existsSync(path)) return path;
  const temporaryPath = `${path}.${process.pid}`;
  const [program, ...args] = COMMANDS[packing](basename(file.path), temporaryPath);
  execFileSync(program, args, { cwd: dataDirectory });
  renameSync(temporaryPath, path);
  return path;
}
