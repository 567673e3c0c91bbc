import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { root } from "./server.mjs";

const FLAGS = "--ignoreConfig --noEmit --strict --skipLibCheck --target esnext --module preserve".split(" ");

/** Fails with the compiler's messages if the files among `args` have a type error. */
export function compileTypeScript(...args) {
  const { status, stdout, stderr } = spawnSync("npx", ["--no", "--", "tsc", ...FLAGS, ...args], {
    cwd: root,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout + stderr);
}
