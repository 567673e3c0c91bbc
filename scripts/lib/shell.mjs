// The project's directories, and functions that run other programs.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { accessSync, constants, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";

export const root = join(import.meta.dirname, "../..");
/** Tools and compiled modules live outside the checkout, so that a new clone or a git install reuses them. */
export const cacheDirectory = join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "csv-preflight");

const isWindows = process.platform === "win32";

export function exitWithError(message) {
  console.error(`\n${message}`);
  process.exit(1);
}

/** Prints the next step of a build, with the seconds since the script started. */
export function logStep(message) {
  console.error(`[${Math.round(process.uptime())} s] ${message}`);
}

function spawnInRoot(program, args, options) {
  // On Windows npm is a batch file, which only a shell can start.
  return spawnSync(program, args, { cwd: root, shell: isWindows && program === "npm", ...options });
}

/** Returns whether `program` succeeded. Its output goes to stderr, because `npm pack --json` uses stdout. */
export function tryCommand(program, args, options) {
  return spawnInRoot(program, args, { stdio: ["inherit", 2, 2], ...options }).status === 0;
}

export function runCommand(program, args, options) {
  if (!tryCommand(program, args, options)) exitWithError(`Command failed: ${program} ${args.join(" ")}`);
}

/** Runs an executable of an npm dependency. */
export function runPackageBinary(name, args) {
  runCommand("npm", ["exec", "--no", "--", name, ...args]);
}

/** Returns the standard output of `program`, or `undefined` if it fails. */
export function captureOutput(program, args) {
  const { status, stdout } = spawnInRoot(program, args, { encoding: "utf8", maxBuffer: Infinity });
  return status === 0 ? stdout.trim() : undefined;
}

/** Returns the path of the first of `programs` that is on `PATH`. */
export function findExecutable(...programs) {
  const directories = (process.env.PATH ?? "").split(delimiter);
  const paths = programs.flatMap((name) =>
    directories.map((it) => join(it, isWindows ? `${name}.exe` : name)),
  );
  return paths.find((path) => {
    try {
      accessSync(path, constants.X_OK);
      return true;
    } catch {
      return false;
    }
  });
}

export function prependToPath(directory) {
  process.env.PATH = directory + delimiter + process.env.PATH;
}

export function emptyDirectory(directory) {
  rmSync(join(root, directory), { recursive: true, force: true });
  mkdirSync(join(root, directory), { recursive: true });
}

/** Lists the files under `directory` recursively, as sorted paths relative to the project root. */
export function listFiles(directory) {
  if (!existsSync(join(root, directory))) return [];
  return readdirSync(join(root, directory), { withFileTypes: true })
    .filter(({ name }) => name !== "node_modules")
    .flatMap((it) => (it.isDirectory() ? listFiles(`${directory}/${it.name}`) : `${directory}/${it.name}`))
    .sort();
}

/** Hashes the names and contents of those `files` that exist. */
export function hashFiles(files) {
  const hash = createHash("sha256");
  for (const file of files.filter((it) => existsSync(join(root, it)))) {
    hash.update(`${file}\0`).update(readFileSync(join(root, file)));
  }
  return hash.digest("hex").slice(0, 20);
}
