import assert from "node:assert/strict";
import { rmSync, statSync, writeFileSync } from "node:fs";
import { test } from "node:test";
import { convert, validate } from "csv-preflight";
import { createLog } from "csv-preflight/log";
import { logToFiles } from "csv-preflight/node";
import { createWorkspace } from "../cli/command.mjs";
import { waitUntil } from "../support/server.mjs";

const ISSUE_COUNT = 5000;
const csv = `id,name\n${"é,a\n".repeat(ISSUE_COUNT)}`;
const options = { schema: { fields: [{ name: "id", type: "integer" }, { name: "name" }] }, maxIssues: 1 };
const everyLine = Array.from({ length: ISSUE_COUNT }, (_, index) => index + 2);

const parseEntries = (text) => (text.match(/.+/g) ?? []).map((line) => JSON.parse(line));
const getIssueLines = (text) => parseEntries(text).flatMap(({ issue }) => issue?.line ?? []);

test("the downloadable log holds every issue, until it is cleared", async () => {
  const log = createLog();
  await validate(csv, { ...options, log });
  assert.deepEqual(getIssueLines(await log.file().text()), everyLine);
  log.clear();
  assert.equal(log.file().size, 0);
});

test("a log file is private, named by time, and complete when the call ends", async () => {
  const { path, list, read } = createWorkspace();
  const log = logToFiles(path("new/logs"));
  assert.deepEqual(list("new/logs"), []);
  await assert.rejects(convert(csv, { ...options, log }), { code: "invalid" });
  const [name, ...others] = list("new/logs");
  assert.match(name, /^csv-preflight_\d{4}-\d\d-\d\dT\d\d-\d\d-\d\d\.\d{3}Z_[\da-f]{8}_0001\.ndjson$/);
  assert.deepEqual([getIssueLines(read(`new/logs/${name}`)), others], [everyLine, []]);
  assert.equal(statSync(path(`new/logs/${name}`)).mode & 0o077, 0);
  await log.close();
});

test("rotation by size loses nothing, keeps the order, and splits no entry", async () => {
  const { path, list, read } = createWorkspace();
  const log = logToFiles(path(""), { maxBytes: 100_000 });
  await validate(csv, { ...options, log });
  await log.close();
  assert.deepEqual(
    list().flatMap((name) => getIssueLines(read(name))),
    everyLine,
  );
  const full = list()
    .slice(0, -1)
    .map((name) => statSync(path(name)).size);
  assert.ok(full.length > 5 && full.every((size) => size >= 100_000 && size < 102_000), `${full}`);
});

test("each step can have its own file", async () => {
  const { path, list, read } = createWorkspace();
  const log = logToFiles(path(""), { perStep: true });
  await convert(csv, { ...options, onInvalid: "skip", log });
  await log.close();
  assert.equal(list().length, 4);
  for (const name of list())
    assert.ok(parseEntries(read(name)).every(({ step }) => name.endsWith(`_${step}.ndjson`)));
});

test("a new file is started on the hour", async (t) => {
  const { path, list, read } = createWorkspace();
  t.mock.timers.enable({ apis: ["Date"], now: Date.UTC(2030, 0, 1, 9, 59, 59, 950) });
  const log = logToFiles(path(""), { hourly: true });
  await log({ step: "read", event: "start" });
  t.mock.timers.tick(100);
  await waitUntil(() => assert.equal(list().length, 2));
  await log({ step: "read", event: "end" });
  await log.close();
  assert.deepEqual(
    list().map((name) => [name.match(/T(\d\d)/)[1], JSON.parse(read(name)).event]),
    [
      ["09", "start"],
      ["10", "end"],
    ],
  );
});

test("a log that can't be written is an error", async () => {
  const { path } = createWorkspace({ file: "" });
  assert.throws(() => logToFiles(path("file/logs")), {
    code: "options",
    message: /Choose another directory/,
  });
  assert.throws(() => logToFiles(path(""), { maxSize: 1 }), { code: "options", message: /maxBytes/ });
  const log = logToFiles(path("gone"));
  rmSync(path("gone"), { recursive: true });
  writeFileSync(path("gone"), "");
  await assert.rejects(validate(csv, { ...options, log }), { code: "ENOTDIR" });
});
