import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, validate } from "csv-preflight";
import { z } from "zod";
import { VALID_CSV } from "../support/tables.mjs";

const circular = {};
circular.fields = [circular];
const broken = () => new ReadableStream({ pull: (controller) => controller.error(new Error("offline")) });
const used = new Response(VALID_CSV);
await used.text();

// biome-ignore format: one line per case
const CASES = [
  ["an empty file", new Blob([]), {}, "empty", /empty/],
  ["an empty string", "", {}, "empty", /empty/],
  ["an empty list", [], {}, "empty", /Choose a CSV file/],
  ["a path", "data/products.csv", {}, "options", /paths\(/],
  ["no source", undefined, {}, "options", /This one is undefined/],
  ["a promise", Promise.resolve(VALID_CSV), {}, "options", /await it/],
  ["a list of rows", [{ id: 1 }], {}, "options", /must be a File/],
  ["a stream of objects", ReadableStream.from([{ id: 1 }]), {}, "options", /bytes or text/],
  ["a PDF", new File(["%PDF-1.7\n1 0 obj\n"], "a.csv"), {}, "not-csv", /PDF/],
  ["a 404", new Response("a,b\n1,2\n", { status: 404 }), {}, "unreadable", /404/],
  ["a used response", used, {}, "unreadable", /read already/],
  ["a stream that fails", broken(), {}, "unreadable", /offline/],
  ["options that are no object", VALID_CSV, "csv", "options", /must be an object/],
  ["a mistyped option", VALID_CSV, { delimeter: ";" }, "options", /"delimiter"/],
  ["a mistyped function", VALID_CSV, { onprogress() {} }, "options", /"onProgress"/],
  ["a function for a plain option", VALID_CSV, { delimiter() {} }, "options", /"delimiter"/],
  ["a Map for a plain option", VALID_CSV, { columns: new Map([["id", "key"]]) }, "options", /"columns"/],
  ["NaN for a count", VALID_CSV, { head: NaN }, "options", /"head"/],
  ["a converter that is no function", VALID_CSV, { converters: { id: "trim" } }, "options", /"converters"/],
  ["another compression", VALID_CSV, { compress: "zip" }, "options", /"gzip"/],
  ["a path for `to`", VALID_CSV, { to: "out.csv" }, "options", /WritableStream/],
  ["a Zod schema without properties", VALID_CSV, { schema: z.object({}) }, "schema", /an object schema of Zod/],
  ["a schema that holds itself", VALID_CSV, { schema: circular }, "options", /circular/],
  ["an unknown type", VALID_CSV, { schema: { fields: [{ name: "id", type: "intger" }] } }, "schema", /"integer"/],
];

for (const [name, source, options, code, message] of CASES) {
  test(`${name} is rejected, and the next call works`, async () => {
    await assert.rejects(convert(source, options), { name: "PreflightError", code, message });
    assert.equal((await validate(VALID_CSV)).counts.accepted, 2);
  });
}
