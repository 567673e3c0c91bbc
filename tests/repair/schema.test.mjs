// Repairs through the public interface, where the schema is the evidence.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, validate } from "csv-preflight";

const text = {};
const integer = { type: "integer" };
const number = { type: "number" };
const date = { type: "date" };
const size = { constraints: { enum: ["small", "large"] } };
const code = { constraints: { pattern: "[A-Z]{2}\\d+" } };

const createSchema = (fields) => ({
  fields: fields.map((field, index) => ({ name: "abcd"[index], ...field })),
});

for (const [fields, raw, expected] of [
  [[text, text, code], 'Shelf,Is 12"x36" in oak, ash,SH9', 'Shelf,"Is 12""x36"" in oak, ash",SH9'],
  [[text, text], "red,green,small", "ambiguous-row"],
  [[text, size], "red,green,small", '"red,green",small'],
  [[size, text, integer], "small,red,green,4", 'small,"red,green",4'],
  [[date, text, number], "2024-05-01,Tea,milk,3.10", '2024-05-01,"Tea,milk",3.10'],
  [[text, number], "Sofa,1,250.00", "Sofa,1250.00"],
  [[text, integer, number], "Sofa,2,1,250.00", "Sofa,2,1250.00"],
  [[text, number, number], "Sofa,2,1,250.00", "Sofa,2,1250.00"],
  [[text, { ...number, constraints: { maximum: 999 } }], "Sofa,1,250.00", "too-many-cells"],
  [[text, integer, integer], "Ada,30,31,40", "too-many-cells"],
  [[integer, text], "1,Ada,extra", "too-many-cells"],
  [[integer, text, date], "1,,Ada,2024-05-01", "1,Ada,2024-05-01"],
  [[integer, text, integer], "1,Tea\nand cake,4", '1,"Tea\nand cake",4'],
  [[integer, text, integer], "1,Tea", "too-few-cells"],
  [[integer, integer, integer], "1,2\n".repeat(10), "too-few-cells"],
  [[integer, text, integer], "1,Tea, milk,many", "not-an-integer"],
]) {
  test(`${JSON.stringify(raw)} gives ${JSON.stringify(expected)} under ${JSON.stringify(fields)}`, async () => {
    const schema = createSchema(fields);
    const header = schema.fields.map(({ name }) => name).join();
    const { blob, report } = await convert(`${header}\n${raw}\n`, { schema, onInvalid: "skip" });
    assert.equal(report.issues[0]?.code ?? (await blob.text()).slice(header.length).trim(), expected);
  });
}

test("a repair is logged before and after, and can be refused", async () => {
  const file = "id;note\r\n1;Tea; milk\r\n2;Jam\r\n";
  const { repairs, counts, settings } = await validate(file);
  assert.deepEqual(repairs, [
    { code: "joined-cells", file: null, line: 2, before: "1;Tea; milk", after: '1;"Tea; milk"' },
  ]);
  assert.deepEqual(counts, { records: 2, accepted: 2, rejected: 0, repaired: 1, skipped: 0 });
  assert.deepEqual((await validate(file, settings)).repairs, repairs);
  const refused = await validate(file, { edits: [{ line: 2, repair: false }] });
  assert.deepEqual(refused.counts, { records: 2, accepted: 1, rejected: 1, repaired: 0, skipped: 0 });
});

test("every row below an open quote is read, far past the record limit", async () => {
  const file = `id,note\n1,Lamp\n2,"Rug\n${"3,Chair\n".repeat(400_000)}`;
  const { counts } = await validate(file, { limits: { recordBytes: 1 << 20 } });
  assert.deepEqual(counts, { records: 400_002, accepted: 400_002, rejected: 0, repaired: 1, skipped: 0 });
});
