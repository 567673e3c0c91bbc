import assert from "node:assert/strict";
import { test } from "node:test";
import { convert } from "csv-preflight";

const CSV = "item;price\nDesk;net 2.750\nPen;net 0,40\n";
const schema = { fields: [{ name: "item" }, { name: "price", type: "number" }] };

test("a replaced cell is evidence as its converter returns it", async () => {
  const converters = { price: (text) => text.replace("net ", "") };
  const edits = [{ line: 3, column: "price", value: "net 8.25" }];
  for (const options of [{}, { schema }]) {
    const { blob } = await convert(CSV, { ...options, converters, edits });
    assert.equal(await blob.text(), "item,price\r\nDesk,2750\r\nPen,8.25\r\n");
  }
});

test("corrected rejected rows convert under the same schema", async () => {
  const { rejected } = await convert("item;price\n+Desk;free\nPen;0,40\n", { schema, onInvalid: "skip" });
  const corrected = (await rejected.text()).replace(",free\r\n", ",12.50\r\n");
  const { blob } = await convert(corrected, { schema });
  assert.equal(await blob.text(), "item,price\r\n+Desk,12.50\r\n");
});
