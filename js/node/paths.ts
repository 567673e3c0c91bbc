// Files on disk as a source.

import { createReadStream, type ReadStream, type Stats } from "node:fs";
import { open, stat } from "node:fs/promises";
import { posix, sep } from "node:path";
import { fileURLToPath } from "node:url";
import { LIST_PARTS } from "../call/ownership.ts";
import { createStreamPart, createUnreadableError } from "../call/source.ts";
import { createFileChangedError, PreflightError } from "../error.ts";
import { readAt } from "../platform/node/temporary-file.ts";
import { comparePaths } from "../shared/compare-paths.ts";
import { escapeGroups } from "../shared/glob.ts";
import type { OpenPart } from "../shared/messages.ts";
import type { Paths } from "../types.ts";

/**
 * A source of files on disk. Each pattern is a file, a directory or a glob, and must match something.
 * Files come in the order of the patterns, and by name within one. A file that is named twice is read once.
 */
export function paths(...patterns: (string | URL | readonly (string | URL)[])[]): Paths {
  const list = patterns.flat().map((pattern) => (pattern instanceof URL ? fileURLToPath(pattern) : pattern));
  if (!list.every((pattern) => typeof pattern === "string" && pattern !== "")) {
    throw new PreflightError(
      "options",
      'paths takes file names, directories or globs, such as "data/*.csv".',
    );
  }
  return { patterns: list, [LIST_PARTS]: () => listParts(list) } as Paths;
}

async function listParts(patterns: string[]): Promise<OpenPart[]> {
  const parts = new Map<string, OpenPart>();
  for (const pattern of patterns) {
    const { names, inDirectory } = await expandPattern(pattern);
    if (names.length === 0) {
      const problem = inDirectory
        ? `The directory "${pattern}" is empty.`
        : `No file matches "${pattern}". Check the path.`;
      throw new PreflightError(inDirectory ? "empty" : "unreadable", problem);
    }
    for (const name of names) {
      const stats = await stat(name).catch((cause) => Promise.reject(createUnreadableError(name, cause)));
      const key = posix.resolve(name);
      if (!parts.has(key)) parts.set(key, createFilePart(name, stats, inDirectory));
    }
  }
  return [...parts.values()];
}

async function expandPattern(pattern: string): Promise<{ names: string[]; inDirectory: boolean }> {
  // A name such as "report (1).csv" or "[2026] sales.csv" is no glob if such a file exists.
  const literal = await stat(pattern).catch(() => undefined);
  if (literal && !literal.isDirectory()) return { names: [pattern], inDirectory: false };
  const { glob } = await import("tinyglobby");
  const path = pattern.split(sep).join("/");
  const [cwd, rest] = literal ? [path, "**"] : await splitAtDirectory(path);
  const names = await glob(escapeGroups(rest), { cwd, dot: !!literal, expandDirectories: false });
  return { names: names.map((name) => posix.join(cwd, name)).sort(comparePaths), inDirectory: !!literal };
}

/** Splits `glob` into its longest prefix that is an existing directory, whose name is literal, and the rest. */
async function splitAtDirectory(glob: string): Promise<[directory: string, rest: string]> {
  for (const { index } of [...glob.matchAll(/\/(?=[^/])/g)].reverse()) {
    const directory = glob.slice(0, index + 1);
    if ((await stat(directory).catch(() => undefined))?.isDirectory())
      return [directory, glob.slice(index + 1)];
  }
  return [".", glob];
}

function createFilePart(name: string, listed: Stats, inDirectory: boolean): OpenPart {
  if (!listed.isFile()) return createStreamPart(openLazily(name), name);
  return {
    part: { name, size: listed.size, inDirectory },
    // Opened for each slice, so that thousands of files need no more than a few descriptors.
    async slice(offset, length) {
      const file = await open(name).catch((cause) => Promise.reject(createUnreadableError(name, cause)));
      try {
        const bytes = await readAt(file, offset, length);
        const { size, mtimeMs, ino } = await file.stat();
        if (size !== listed.size || mtimeMs !== listed.mtimeMs || ino !== listed.ino)
          throw createFileChangedError(name);
        return bytes.length === length ? bytes.buffer : bytes;
      } catch (cause) {
        throw createUnreadableError(name, cause);
      } finally {
        await file.close();
      }
    },
  };
}

/** Opening a named pipe blocks until it has a writer, so that is deferred to the first read. */
function openLazily(name: string) {
  let stream: ReadStream | undefined;
  return {
    async *[Symbol.asyncIterator]() {
      stream = createReadStream(name);
      yield* stream;
    },
    destroy: () => stream?.destroy(),
  };
}
