// The phone library is a JavaScript module, so it is tested through the built package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { validate } from "csv-preflight";

const schema = { fields: [{ name: "id" }, { name: "phone", format: "phone", region: "DE" }] };

for (const [cell, expected] of [
  ["1711234567.0", "+491711234567"],
  ["1711234567.00", "+491711234567"],
  ["491711234567.0", "not-a-phone-number"],
  ["1711234567.5", "not-a-phone-number"],
  ["+49 30 123456.0", "not-a-phone-number"],
  ["030 123456 / 123457", "not-a-phone-number"],
  ["030/123456/57", "not-a-phone-number"],
  ["030 / 123456", "+4930123456"],
  ["+49 (0)33203/12345", "+493320312345"],
  ["0171/123/4567", "+491711234567"],
  ["0171.1234567", "+491711234567"],
  ["+33 1.42.68.53.00", "+33142685300"],
  ["030 123456-78", "+493012345678"],
  ["０３０ １２３４５６", "+4930123456"],
]) {
  test(`${cell} is ${expected}`, async () => {
    const { head, issues } = await validate(`id,phone\n1,${cell}\n`, { schema });
    assert.equal(head[0]?.phone ?? issues[0].code, expected);
  });
}
