// Runs the built command in a directory of its own.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { createTemporaryDirectory } from "../support/packed.mjs";
import { root } from "../support/server.mjs";

export const COMMAND = join(root, JSON.parse(readFileSync(join(root, "package.json"))).bin["csv-preflight"]);

export const SCHEMA = JSON.stringify({ fields: [{ name: "id", type: "integer" }, { name: "name" }] });
export const GOOD = "id,name\n1,Anna\n2,Bo\n";
export const BAD = "id,name\n1,Anna\nx,Bo\n";

/** A directory with these files. It is the command's temporary directory too, so that `list` shows any remaining temporary files. */
export function createWorkspace(files = {}) {
  const directory = createTemporaryDirectory(files);
  const path = (name) => join(directory, name);
  const start = (program, args) =>
    spawn(program, args, { cwd: directory, env: { ...process.env, TMPDIR: directory, COMMAND } });

  async function waitForExit(child, input = "") {
    child.stdin.on("error", () => {}).end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "close"),
    ]);
    return { status, stdout, stderr };
  }

  return {
    path,
    read: (name) => readFileSync(path(name), "utf8"),
    list: (name = "") => readdirSync(path(name)).sort(),
    start: (args) => start(COMMAND, args),
    /** `args` is a list, or words with spaces between them. */
    run: (args, input) =>
      waitForExit(start(COMMAND, typeof args === "string" ? (args.match(/\S+/g) ?? []) : args), input),
    /** A line of `sh`, in which `"$COMMAND"` is the command. */
    shell: (line) => waitForExit(start("sh", ["-c", line])),
  };
}
