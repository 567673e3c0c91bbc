// Which jobs leave the app's thread in Node, and that they do not keep the process alive.

import assert from "node:assert/strict";
import { test } from "node:test";
import { runInDirectory } from "../support/packed.mjs";
import { root } from "../support/server.mjs";

const PRELUDE = `import { gzipSync } from "node:zlib";
  import { convert, read, validate, validateRows } from "csv-preflight";
  const [SMALL, LARGE] = ["a,b\\n1,2\\n", "a,b\\n" + "1,2\\n".repeat(1e6)];
  const workers = [];
  process.on("worker", (worker) => workers.push(worker));`;

const runScript = (script, ...flags) =>
  runInDirectory(root, process.execPath, ...flags, "--input-type=module", "-e", PRELUDE + script).trim();

// biome-ignore format: one line per case
for (const [name, call, workerCount] of [
  ["a small string", "validate(SMALL)", 0],
  ["a small Blob", "convert(new Blob([SMALL]))", 0],
  ["a few JSON rows", 'validateRows([{ a: "1" }], { schema: { fields: [{ name: "a" }] } })', 0],
  ["a large string", "validate(LARGE)", 1],
  ["a large stream", "validate(ReadableStream.from([SMALL, LARGE]))", 1],
  ["a small archive of a large file", "validate(gzipSync(LARGE))", 1],
  ["a passphrase", 'convert(SMALL, { encryptTo: { passphrase: "long and rare" } })', 1],
  ["two large jobs in sequence", "validate(LARGE).then(() => validate(LARGE))", 1],
]) {
  test(`${name} takes ${workerCount} worker threads`, () => {
    assert.equal(runScript(`await ${call}; console.log(workers.length)`), `${workerCount}`);
  });
}

test("an abort terminates the thread, and Blobs from it stay readable", () => {
  const script = `const { blob } = await convert(LARGE);
    const controller = new AbortController();
    const exit = new Promise((resolve) => workers[0].on("exit", resolve));
    const error = await validate(LARGE, { signal: controller.signal, onProgress: () => controller.abort() }).catch((it) => it);
    workers[0].ref();
    await exit;
    console.log(error.name, (await blob.text()) === LARGE.replaceAll("\\n", "\\r\\n"), (await validate(LARGE)).valid)`;
  assert.equal(runScript(script), "AbortError true true");
});

test("a thread that dies fails its call, and is replaced", () => {
  const script = `const stream = new ReadableStream({ start: (controller) => controller.enqueue(LARGE) });
    const keepAlive = setInterval(() => {}, 1000);
    const error = await validate(stream, { onProgress: () => workers[0].terminate() }).catch((it) => it);
    clearInterval(keepAlive);
    console.log(error.code, (await validate(LARGE)).valid)`;
  assert.equal(runScript(script), "internal true");
});

test("a stalled source or output does not keep the process alive", () => {
  const script = `validate(new ReadableStream());
    await new Promise((resolve) => convert(LARGE, { to: new WritableStream({ write: () => new Promise(() => resolve()) }) }));
    console.log("done")`;
  assert.equal(runScript(script), "done");
});

test("more chained jobs than threads do not deadlock", () => {
  const script = `let source = LARGE;
    for (let index = 0; index < 6; index++) {
      const { readable, writable } = new TransformStream();
      convert(source, { to: writable, inferTypes: false });
      source = readable;
    }
    console.log((await validate(source)).counts.accepted)`;
  assert.equal(runScript(script), "1000000");
});

test("without permission for worker threads, a large job runs on the app's thread", () => {
  const script = "console.log((await validate(LARGE)).valid, workers.length)";
  assert.equal(runScript(script, "--permission", "--allow-fs-read=*"), "true 0");
});
