// Each limit, at its default, in a process that is killed if it takes too much memory or never ends.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { cleanEnvironment } from "../support/packed.mjs";
import { TEST_TIMEOUT_MS } from "../support/server.mjs";
import { CASES } from "./cases.mjs";

/** `ulimit -d` counts reserved memory, of which the main thread takes about 600 MiB and a busy worker thread up to 160. */
const PROCESS_MEBIBYTES = 768 + 160;
const ENGINE_MEBIBYTES = 128;

const CAPPED_NODE = [
  "-c",
  `ulimit -d ${PROCESS_MEBIBYTES * 1024} && exec "$0" "$@"`,
  process.execPath,
  `--wasm-max-mem-pages=${ENGINE_MEBIBYTES * 16}`,
  fileURLToPath(new URL("run-case.mjs", import.meta.url)),
];

for (const [name, [, expectedError]] of Object.entries(CASES)) {
  test(`${name} is rejected, and the next call works`, () => {
    const options = { env: cleanEnvironment, timeout: TEST_TIMEOUT_MS, killSignal: "SIGKILL" };
    const [actual, isNextValid] = JSON.parse(execFileSync("sh", [...CAPPED_NODE, name], options));
    assert.match(actual, expectedError);
    assert.equal(isNextValid, true);
  });
}
