// The element uploading by itself, in place of a form post.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { readFirstSheet } from "../interop/spreadsheets.mjs";
import { createAgeKey } from "../support/archives.mjs";
import { Endpoint } from "./endpoint.mjs";
import { csv, row, rows, useSite } from "./site.mjs";

const endpoint = new Endpoint();
const open = useSite({ "/rows": endpoint.handle });
beforeEach(() => endpoint.reset());

test("the corrected rows are uploaded, and the same ones again only on purpose", async (t) => {
  const { page, choose, click, button, waitForText, isValid } = await open(t, 'upload="/rows" required');
  await choose(csv(row(1), row(2, "free")));
  await page.getByLabel("Price on line 3").fill("9.5");
  assert.equal(await button(/^Upload/).isDisabled(), true);
  await page.keyboard.press("Enter");
  await click("Upload 2 rows");
  await waitForText("2 rows were uploaded.");
  assert.deepEqual(endpoint.stored, ["A1", "A2"]);
  assert.equal(await isValid(), true);

  await choose(csv(...rows(2)));
  await click("Upload 2 rows");
  await waitForText("uploaded before");
  assert.equal(endpoint.stored.length, 2);
  await click("Upload them again");
  await waitForText("2 rows were uploaded.");
  assert.equal(endpoint.stored.length, 4);
});

test("after a reload it offers to resume, with no need for the file", async (t) => {
  const { page, element, choose, click, waitForText } = await open(t, 'upload="/rows"');
  await element.evaluate((control) => Object.assign(control, { upload: { url: "/rows", batchRows: 2 } }));
  endpoint.respond = ([first]) => first.row > 2 && { status: 403 };
  await choose(csv(...rows(5)));
  await click("Upload 5 rows");
  await waitForText("Closed for stocktaking.");

  endpoint.respond = () => {};
  await page.reload();
  await waitForText("The upload of products.csv stopped after 2 of 5 rows.");
  await click("Resume");
  await waitForText("5 rows were uploaded.");
  assert.equal(await page.locator("#name").innerText(), "products.csv");
  assert.deepEqual(endpoint.stored, ["A1", "A2", "A3", "A4", "A5"]);
});

test("a pause shows at once, though it waits for the request in flight", async (t) => {
  const { element, choose, click, waitForText } = await open(t);
  await element.evaluate((control) => Object.assign(control, { upload: { url: "/rows", batchRows: 2 } }));
  const arrived = endpoint.holdBatch();
  await choose(csv(...rows(3)));
  await click("Upload 3 rows");
  const reply = await arrived;
  await click("Pause");
  await waitForText("0 of 3 rows sent · pausing");
  reply();
  await waitForText("Stopped after 2 of 3 rows.");
  await click("Resume");
  await waitForText("3 rows were uploaded.");
});

test("the rows that were left out can still be downloaded after the upload", async (t) => {
  const { page, choose, click, waitForText, downloadFile } = await open(
    t,
    'upload="/rows" invalid-rows="skip"',
  );
  await choose(csv(row(1), row(2, "free")));
  await page.getByLabel("Leave out 1 row").check();
  await click("Upload 1 row");
  await waitForText("1 row was uploaded.");
  const { rows } = await readFirstSheet(await downloadFile("Download row with errors"));
  assert.match(rows.join(), /A2,lamp,free/);
});

test("an unfinished upload can be discarded", async (t) => {
  const { page, choose, click, button, waitForText } = await open(t, 'upload="/rows"');
  endpoint.respond = () => ({ status: 403 });
  await choose(csv(row(1)));
  await click("Upload 1 row");
  await waitForText("Closed for stocktaking.");
  await page.reload();
  await click("Discard");
  await button("Resume").waitFor({ state: "detached" });
  assert.deepEqual(
    await page.evaluate(async () => (await import("/dist/browser/upload.js")).listImports()),
    [],
  );
});

test("rows that the server refuses can be downloaded and tried again", async (t) => {
  const { choose, click, waitForText, download } = await open(t, 'upload="/rows"');
  endpoint.respond = () => ({ failed: [{ row: 2, message: "No such product." }] });
  await choose(csv(...rows(3)));
  await click("Upload 3 rows");
  await waitForText("The server refused 1 row.");
  assert.match((await download("Download refused rows")).text, /No such product\./);
  endpoint.respond = () => {};
  await click("Try them again");
  await waitForText("3 rows were uploaded.");
  assert.deepEqual(endpoint.stored, ["A1", "A3", "A2"]);
});

test("rows that went to another address do not count as uploaded here", async (t) => {
  const { element, choose, click, waitForText, isValid } = await open(t, 'upload="/rows?shop=1"');
  await choose(csv(row(1)));
  await click("Upload 1 row");
  await waitForText("1 row was uploaded.");
  await element.evaluate((control) => Object.assign(control, { source: null, upload: "/rows?shop=2" }));
  await choose(csv(row(1)));
  await click("Upload 1 row");
  await waitForText("but to another address");
  assert.equal(await isValid(), false);
  await click("Upload them here too");
  await waitForText("1 row was uploaded.");
  assert.deepEqual([endpoint.stored, await isValid()], [["A1", "A1"], true]);
});

test("no more rows are left out than the user agreed to", async (t) => {
  const { page, element, choose, click, waitForText } = await open(t, 'upload="/rows" invalid-rows="skip"');
  await element.evaluate((control) => {
    control.options = { checkRows: () => globalThis.problems };
  });
  await choose(csv(row(1), row(2), row(3, "free")));
  await page.getByLabel("Leave out 1 row").check();
  await page.evaluate(() => {
    globalThis.problems = [{ row: 0, message: "Taken." }];
  });
  await click("Upload 2 rows");
  await waitForText("gave another result");
  await page.getByLabel("Leave out 2 rows").check();
  assert.deepEqual(endpoint.stored, []);
  await click("Upload 1 row");
  await waitForText("1 row was uploaded.");
  assert.deepEqual(endpoint.stored, ["A2"]);
});

test("rows that the app wants encrypted are not uploaded in the clear", async (t) => {
  const { element, choose, click, waitForText } = await open(t, 'upload="/rows"');
  await element.evaluate((control, options) => Object.assign(control, { options }), {
    encryptTo: createAgeKey().recipient,
  });
  await choose(csv(row(1)));
  await click("Upload 1 row");
  await waitForText("import settings don't work");
  assert.deepEqual(endpoint.stored, []);
});
