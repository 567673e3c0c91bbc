// Output is whole or absent.

import assert from "node:assert/strict";
import { once } from "node:events";
import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { waitUntil } from "../support/server.mjs";
import { BAD, createWorkspace, GOOD, SCHEMA } from "./command.mjs";

const CONVERTED = GOOD.replaceAll("\n", "\r\n");
const LONG = `id,name\n${"1,Anna\n".repeat(400_000)}`;

test("a run that fails late writes nothing, and keeps an existing file", async () => {
  const { run, read, list } = createWorkspace({ "a.csv": `${LONG}x,Bo\n`, "old.csv": "old" });
  for (const output of ["", "-o new.csv", "-o old.csv"]) {
    const { status, stdout } = await run(`convert a.csv -s ${SCHEMA} ${output}`);
    assert.deepEqual([status, stdout, list(), read("old.csv")], [1, "", ["a.csv", "old.csv"], "old"], output);
  }
});

test("an interrupted run leaves nothing", async () => {
  const { start, read, list } = createWorkspace({ "old.csv": "old" });
  for (const [signal, expected] of [
    ["SIGINT", 130],
    ["SIGTERM", 143],
  ]) {
    const child = start(["convert", "-o", "old.csv"]);
    child.stdin.write(GOOD);
    await waitUntil(() => assert.equal(list().length, 2));
    child.kill(signal);
    const [status] = await once(child, "exit");
    assert.deepEqual([status, list(), read("old.csv")], [expected, ["old.csv"], "old"]);
  }
});

test("a file can replace itself, through a link, and stays private", async () => {
  const { run, read, path } = createWorkspace({ "a.csv": GOOD.replaceAll(",", ";") });
  chmodSync(path("a.csv"), 0o640);
  symlinkSync("a.csv", path("link.csv"));
  await run("convert a.csv -o link.csv");
  assert.equal(read("a.csv"), CONVERTED);
  assert.ok(lstatSync(path("link.csv")).isSymbolicLink());
  assert.equal(statSync(path("a.csv")).mode & 0o777, 0o640);
});

test("a named pipe is written to, and a reader may close it early", async () => {
  const { shell } = createWorkspace({ "a.csv": GOOD, "long.csv": LONG });
  assert.equal(
    (await shell('mkfifo pipe; cat pipe & "$COMMAND" convert a.csv -o pipe; wait')).stdout,
    CONVERTED,
  );
  const early = await shell('"$COMMAND" convert long.csv -q | head -n 1');
  assert.deepEqual([early.stdout, early.stderr], ["id,name\r\n", ""]);
});

test("the output's name gives its format, unless a flag does", async () => {
  const { run, read, path } = createWorkspace({ "a.csv": GOOD });
  await Promise.all(
    ["a.json", "a.jsonl.gz", "b.json -f csv"].map((output) => run(`convert a.csv -o ${output}`)),
  );
  assert.equal(JSON.parse(read("a.json")).length, 2);
  assert.match(`${gunzipSync(readFileSync(path("a.jsonl.gz")))}`, /^\{"id":1,"name":"Anna"\}\n/);
  assert.equal(read("b.json"), CONVERTED);
});

test("--on-invalid skip writes the accepted and the rejected rows, and still exits with 1", async () => {
  const { run, read } = createWorkspace();
  const args = `convert -s ${SCHEMA} --on-invalid skip --rejected rejected.csv`;
  const { status, stdout } = await run(args, BAD);
  assert.deepEqual([status, stdout], [1, "id,name\r\n1,Anna\r\n"]);
  assert.match(read("rejected.csv"), /x,Bo/);
  await run(args, GOOD);
  assert.equal(read("rejected.csv"), "");
});
