import assert from "node:assert/strict";
import { Readable } from "node:stream";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { preview, validate, validateRows } from "csv-preflight";
import { z } from "zod";
import { getIssuePositions } from "../support/tables.mjs";

const referTo = (fields) => ({ fields, reference: { resource: "customers", fields: "id" } });
const schema = {
  fields: [
    { name: "buyer", type: "integer" },
    { name: "payer", type: "integer" },
  ],
  foreignKeys: [referTo("buyer"), referTo("payer")],
};
const ORDERS = "buyer,payer\n1,2\n3,1\n2,\n";
const CUSTOMERS = "Name;ID\nAda;01\nBo;2\n";

for (const [name, customers] of [
  ["text", CUSTOMERS],
  ["a gzip file", new File([gzipSync(CUSTOMERS)], "customers.csv.gz")],
  ["several files", ["id\n1\n", "id\n2\n"]],
  ["a response", new Response(CUSTOMERS)],
  ["a stream", new Blob([CUSTOMERS]).stream()],
  ["a Node stream", Readable.from([CUSTOMERS])],
  ["a source with options", { source: "1|Ada\n2|Bo\n", header: false, columns: ["id", "name"] }],
]) {
  test(`a referenced table may be ${name}, for two keys and two calls`, async () => {
    for (const _ of [1, 2]) {
      const report = await validate(ORDERS, { schema, references: { customers } });
      assert.deepEqual(getIssuePositions(report), [[3, "buyer"]]);
      assert.equal(
        report.issues[0].message,
        'Line 3 refers to "3" in "buyer", but no row has that in "customers.id".',
      );
    }
  });
}

test("a long referenced table is read in a worker", async () => {
  const customers = `id\n${Array.from({ length: 100_000 }, (_, index) => index * 2).join("\n")}\n`;
  const report = await validate("buyer,payer\n199998,0\n199999,4\n", { schema, references: { customers } });
  assert.deepEqual(getIssuePositions(report), [[3, "buyer"]]);
});

test("a key is compared after the app's transform, in validateRows too", async () => {
  const buyer = z.string().transform((code) => code.slice(1));
  const options = {
    schema: z.object({ buyer }).meta({ foreignKeys: [referTo("buyer")] }),
    references: { customers: "id\nA\n" },
  };
  const report = await validateRows([{ buyer: "#A" }, { buyer: "A#" }], options);
  assert.deepEqual([report.rows, getIssuePositions(report)], [[{ buyer: "A" }], [[2, "buyer"]]]);
});

test("a table that is absent or unusable ends the call with its name", async () => {
  await assert.rejects(validate(ORDERS, { schema, references: { customer: CUSTOMERS } }), {
    code: "schema",
    message: /"customers".*"references"/,
  });
  for (const customers of ["name,city\nAda,Jena\n", "", 5]) {
    await assert.rejects(validate(ORDERS, { schema, references: { customers } }), {
      code: "options",
      details: { option: "references" },
      message: /"customers"/,
    });
  }
});

test("preview needs no referenced table", async () => {
  assert.equal((await preview(ORDERS, { schema })).columns.length, 2);
});

test("an abort stops the read of a referenced table", async () => {
  const controller = new AbortController();
  const customers = new Response(
    new ReadableStream({ pull: () => controller.abort(new Error("stop")) }, { highWaterMark: 0 }),
  );
  await assert.rejects(
    validate(ORDERS, { schema, references: { customers }, signal: controller.signal }),
    /stop/,
  );
});
