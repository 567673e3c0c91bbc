// A call owns its streams. An unhandled error or rejection fails this file.

import assert from "node:assert/strict";
import { once } from "node:events";
import { createReadStream } from "node:fs";
import { join } from "node:path";
import { PassThrough, Writable } from "node:stream";
import { test } from "node:test";
import { convert, read, validate, validateRows } from "csv-preflight";
import { paths } from "csv-preflight/node";
import { review } from "csv-preflight/review";
import { createTemporaryDirectory } from "../support/packed.mjs";
import { startServer, waitUntil } from "../support/server.mjs";
import { generateCsvRows, HEADER, readAllRows, VALID_CSV } from "../support/tables.mjs";

const directory = createTemporaryDirectory({ "a.csv": VALID_CSV });
const LONG_CSV = HEADER + generateCsvRows(100_000);
const openMissingFile = () => createReadStream(join(directory, "missing.csv"));
const PDF = new Blob(["%PDF-1.7\n"]);

test("a stream that fails before it is read rejects the call", async () => {
  const expected = { code: "unreadable", message: /ENOENT/ };
  await assert.rejects(validate([LONG_CSV, paths(directory), [openMissingFile()]]), expected);
  await assert.rejects(validateRows(openMissingFile(), { schema: { fields: [{ name: "id" }] } }), expected);
  await assert.rejects(validate(openMissingFile(), { compress: "zip" }), { code: "options" });
  const stream = openMissingFile();
  const rows = read(stream);
  await waitUntil(() => assert.ok(stream.closed));
  await assert.rejects(rows.report, expected);
});

test("a promise of the app's that rejects ends only its call", async () => {
  const error = new Error("failed");
  const reject = () => Promise.reject(error);
  for (const source of [VALID_CSV, LONG_CSV])
    await assert.rejects(validate(source, { onProgress: reject }), error);
  await assert.rejects(validate(paths(directory), { schema: reject() }), error);
  await assert.rejects(validate(VALID_CSV, { schema: reject(), compress: "zip" }), { code: "options" });
  await assert.rejects(validate(VALID_CSV, { headerCase: reject }), { code: "options" });
});

function* yieldThenThrow(stream) {
  yield stream;
  throw new Error("failed");
}

// biome-ignore format: one line per case
for (const [name, startCall] of [
  ["a signal that is already aborted", (stream) => validate(stream, { signal: AbortSignal.abort() })],
  ["an abort while it is stalled", (stream) => validate(stream, { signal: AbortSignal.timeout(100) })],
  ["an invalid function option", (stream) => validate(stream, { onProgress: 1 })],
  ["an unknown option", (stream) => readAllRows(stream, { delimeter: ";" })],
  ["an invalid option of review", (stream) => review(stream, { keep: "some" })],
  ["an invalid schema", (stream) => validate(stream, { schema: { fields: [{ name: "id", type: "intger" }] } })],
  ["an invalid schema of validateRows", (stream) => validateRows(stream, { schema: { fields: 1 } })],
  ["an earlier file's failure", (stream) => validate([PDF, stream])],
  ["an earlier item that is no source", (stream) => validate([42, stream])],
  ["a list that throws", (stream) => validate(yieldThenThrow(stream))],
]) {
  test(`a Node stream is destroyed after ${name}`, async () => {
    const stream = new PassThrough();
    const keepAlive = setInterval(() => {}, 1000);
    await assert.rejects(startCall(stream)).finally(() => clearInterval(keepAlive));
    assert.equal(stream.destroyed, true);
  });
}

test("web streams, responses and `to` are closed after an invalid option", async () => {
  let cancelCount = 0;
  const createStream = () => new ReadableStream({ cancel: () => void cancelCount++ });
  const output = new PassThrough().on("error", () => {});
  const options = { compress: "zip", to: Writable.toWeb(output) };
  await assert.rejects(convert([createStream(), new Response(createStream())], options), { code: "options" });
  await assert.rejects(once(output, "close"), { code: "options" });
  assert.equal(cancelCount, 2);
});

test("a server can respond after a call on its request has failed", async (context) => {
  const createHandler = (options) => (request, response) =>
    validate(request, options).catch(({ code }) => response.writeHead(400).end(code));
  const server = await startServer({
    "/early": createHandler({ compress: "zip" }),
    "/late": createHandler(),
  });
  context.after(server.close);
  for (const [path, expected] of [
    ["/early", "options"],
    ["/late", "not-csv"],
  ]) {
    const response = await fetch(server.url + path, {
      method: "POST",
      body: new Blob([PDF, "x\n".repeat(20_000)]),
    });
    assert.equal(await response.text(), expected);
  }
});
