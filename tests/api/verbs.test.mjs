import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, infer, outputSchema, PreflightError, preload, validate, validateRows } from "csv-preflight";
import { runInDirectory } from "../support/packed.mjs";
import { root } from "../support/server.mjs";
import {
  createRecordingSink,
  generateCsvRows,
  getIssuePositions,
  HEADER,
  INVALID_CSV,
  readAllRows,
  schema,
  VALID_CSV,
  VALID_ROWS,
} from "../support/tables.mjs";

test("infer gives a schema, and settings that repeat the run", async () => {
  await preload();
  const text = "id;price\n1;2,50\n2;3,75\n";
  const report = await infer(text);
  assert.deepEqual(
    report.schema.fields.map(({ type }) => type),
    ["integer", "number"],
  );
  assert.deepEqual((await infer(text, report.settings)).head, [
    { id: 1, price: 2.5 },
    { id: 2, price: 3.75 },
  ]);
});

test("validate resolves with the issues", async () => {
  const report = await validate(INVALID_CSV, { schema });
  assert.deepEqual(
    [report.valid, report.counts.accepted, getIssuePositions(report)],
    [false, 2, [[4, "price"]]],
  );
});

for (const [format, type, start] of [
  ["csv", "text/csv", "id,name"],
  ["spreadsheet", "text/csv", "\ufeffid,name"],
  ["json", "application/json", "["],
  ["ndjson", "application/x-ndjson", '{"id":1'],
]) {
  test(`convert makes a Blob of ${format}`, async () => {
    const { blob, rejected } = await convert(VALID_CSV, { schema, format });
    const text = Buffer.from(await blob.arrayBuffer()).toString();
    assert.deepEqual([blob.type, text.slice(0, start.length), rejected], [type, start, null]);
  });
}

test("convert throws on a bad row, or skips it", async () => {
  const error = await convert(INVALID_CSV, { schema }).catch((it) => it);
  assert.ok(error instanceof PreflightError);
  assert.deepEqual([error.code, error.report.counts.rejected], ["invalid", 1]);
  const { blob, rejected } = await convert(INVALID_CSV, { schema, onInvalid: "skip" });
  assert.equal(await blob.text(), VALID_CSV);
  assert.match(await rejected.text(), /Cy/);
});

test("`to` is closed on success and aborted on failure", async () => {
  const [good, bad] = [createRecordingSink(), createRecordingSink()];
  const { blob } = await convert(VALID_CSV, { schema, to: good.stream });
  assert.deepEqual([blob, `${Buffer.concat(good.chunks)}`, good.state], [undefined, VALID_CSV, "closed"]);
  await assert.rejects(convert(INVALID_CSV, { schema, to: bad.stream }), { code: "invalid" });
  assert.deepEqual([bad.state, bad.stream.locked], ["aborted", false]);
});

test("a write that fails ends the call with its error", async () => {
  const full = new Error("disk full");
  await assert.rejects(
    convert(VALID_CSV, { to: createRecordingSink(() => Promise.reject(full)).stream }),
    full,
  );
});

test("concurrent calls are independent", async () => {
  const tables = [1, 2, 3, 4].map((number) => HEADER + generateCsvRows(60_000, number));
  const failing = assert.rejects(convert(tables[0] + INVALID_CSV, { schema }), { code: "invalid" });
  const outputs = await Promise.all(
    tables.map(async (table) => (await convert(table, { schema })).blob.text()),
  );
  await failing;
  assert.ok(outputs.every((output, index) => output === tables[index]));
});

test("progress rises to the total over two passes, with a time left", async () => {
  const table = HEADER + generateCsvRows(300_000);
  const observed = [];
  await convert(table, { onProgress: (progress) => observed.push(progress) });
  assert.ok(observed.length > 1);
  assert.ok(observed.every(({ bytes }, index) => bytes >= (observed[index - 1]?.bytes ?? 0)));
  assert.ok(observed.every(({ totalBytes, secondsLeft }) => totalBytes === table.length && secondsLeft >= 0));
  const { bytesPerSecond, ...last } = observed.at(-1);
  assert.ok(bytesPerSecond > 0);
  assert.deepEqual(last, {
    step: "convert",
    bytes: table.length,
    totalBytes: table.length,
    rows: 300_000,
    secondsLeft: 0,
  });
});

test("the log gets each step, and every issue past maxIssues", async () => {
  const entries = [];
  await validate(`${INVALID_CSV}4,Di,-2\n`, { schema, maxIssues: 1, log: (entry) => entries.push(entry) });
  const filterByEvent = (event) => entries.filter((entry) => entry.event === event);
  assert.deepEqual(
    filterByEvent("start").map(({ step }) => step),
    ["read", "repair", "validate"],
  );
  assert.deepEqual(
    filterByEvent("issue").map(({ issue }) => issue.line),
    [4, 5],
  );
  assert.equal(filterByEvent("end").at(-1).counts.rejected, 2);
  await assert.rejects(validate("", { log: (entry) => entries.push(entry) }));
  assert.equal(entries.at(-1).error.code, "empty");
});

test("converted output passes under outputSchema", async () => {
  const german = {
    fields: [
      { name: "price", type: "number", decimalChar: "," },
      { name: "day", type: "date", format: "%d.%m.%Y" },
    ],
  };
  const { blob } = await convert("price;day\n2,5;31.12.2026\n", { schema: german });
  assert.deepEqual(await readAllRows(blob, { schema: outputSchema(german) }), [
    { price: 2.5, day: "2026-12-31" },
  ]);
  assert.throws(() => outputSchema({ fields: [{ name: "a", type: "nope" }] }), { code: "schema" });
});

test("validateRows checks rows that arrive as JSON", async () => {
  const report = await validateRows([...VALID_ROWS, { id: 3, name: "Cy", price: -1 }, "no row"], { schema });
  assert.deepEqual(
    [report.rows, getIssuePositions(report)],
    [
      VALID_ROWS,
      [
        [3, "price"],
        [4, null],
      ],
    ],
  );
  assert.equal("rows" in JSON.parse(JSON.stringify(report)), false);
  assert.equal((await validateRows([], { schema })).valid, true);
});

test("Infinity disables a limit", async () => {
  const table = HEADER + "x,a,1\n".repeat(1200);
  const report = await validate(table, { schema, maxIssues: Infinity, limits: { columns: Infinity } });
  assert.equal(report.issues.length, 1200);
});

test("nothing keeps the process alive, not even rows that are never taken", () => {
  const script = `import { read, validate } from "csv-preflight";
    await read("a,b\\n" + "1,2\\n".repeat(3e6))[Symbol.asyncIterator]().next();
    console.log((await validate("a,b\\n1,2\\n")).valid)`;
  assert.equal(runInDirectory(root, process.execPath, "--input-type=module", "-e", script), "true\n");
});
