// The element reports an upload as it is, and every stop has a way forward.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Endpoint, listSkus, waitUntilUnlocked } from "./endpoint.mjs";
import { csv, row, rows, useDiskFile, useSite } from "./site.mjs";

const endpoint = new Endpoint();
const open = useSite({ "/rows": endpoint.handle, "/other": endpoint.handle });
beforeEach(() => endpoint.reset());

const stopAfterFirstBatch = ([first]) => first.row > 2 && { status: 403 };

async function openWithUpload(t, settings = {}, attributes = "") {
  const user = await open(t, `upload="/rows" ${attributes}`);
  await user.setProperties({ upload: { url: "/rows", batchRows: 2, ...settings } });
  await user.element.evaluate((control) => {
    globalThis.uploadedCount = 0;
    control.addEventListener("uploaded", () => globalThis.uploadedCount++);
  });
  return {
    ...user,
    countEvents: () => user.page.evaluate(() => globalThis.uploadedCount),
    async uploadFile(content, expectedText, name) {
      await user.choose(content, name);
      await user.click(/^Upload \d/);
      if (expectedText) await user.waitForText(expectedText);
    },
  };
}

for (const url of ["/other", "/rows?shop=2"]) {
  test(`a finished upload is not valid for ${url}`, async (t) => {
    const { element, setProperties, uploadFile, click, waitForText, isValid } = await openWithUpload(t);
    await uploadFile(csv(row(1)), "1 row was uploaded.");
    const isValidAtOnce = await element.evaluate(
      (control, upload) => Object.assign(control, { upload }).checkValidity(),
      url,
    );
    assert.equal(isValidAtOnce, false);
    await waitForText("Nothing was sent here.");
    await setProperties({ upload: "/rows" });
    assert.equal(await isValid(), true);
    await setProperties({ upload: url });
    await click("Upload them here too");
    await waitForText("1 row was uploaded.");
    assert.deepEqual(
      endpoint.requests.map(({ url }) => url),
      ["/rows", url],
    );
  });
}

test("a finished upload is not valid for the rows that other options produce", async (t) => {
  const { setProperties, uploadFile, click, waitForText, isValid } = await openWithUpload(t);
  await uploadFile(csv(row(1)), "1 row was uploaded.");
  await setProperties({ options: { edits: [{ line: 2, column: "sku", value: "B1" }] } });
  await waitForText("1 row is ready");
  assert.equal(await isValid(), false);
  await click("Upload 1 row");
  await waitForText("1 row was uploaded.");
  assert.deepEqual(endpoint.stored, ["A1", "B1"]);
});

test("discarding a stopped upload returns to the file", async (t) => {
  const { page, uploadFile, click, waitForText } = await openWithUpload(t);
  endpoint.respond = stopAfterFirstBatch;
  await uploadFile(csv(...rows(3)), "Stopped after 2 of 3 rows.");
  await click("Discard");
  await waitForText("3 rows are ready");
  await page.getByRole("alert").waitFor({ state: "detached" });
  assert.deepEqual(
    await page.evaluate(async () => (await import("/dist/browser/upload.js")).listImports()),
    [],
  );
});

test("another address stops a running upload, and then gets all rows", async (t) => {
  const { page, setProperties, uploadFile, click, waitForText, countEvents } = await openWithUpload(t);
  const arrived = endpoint.holdBatch(3);
  await uploadFile(csv(...rows(5)));
  await arrived;
  await setProperties({ upload: "/other" });
  await waitForText("2 of these 5 rows went to another address.");
  await page.evaluate(waitUntilUnlocked);
  await click("Upload them here too");
  await waitForText("5 rows were uploaded.");
  assert.deepEqual(
    endpoint.requests.slice(2).map(({ url, skus }) => [url, skus]),
    [["/other", listSkus(5)]],
  );
  assert.equal(await countEvents(), 1);
});

test("a repeat that fails because the file changed is no success", async (t) => {
  const { uploadFile, chooseFromDisk, click, button, waitForText, isValid, countEvents } =
    await openWithUpload(t);
  const writeFile = useDiskFile(t);
  await uploadFile(csv(row(1)), "1 row was uploaded.");
  await chooseFromDisk(writeFile(csv(row(1))));
  await click("Upload 1 row");
  await waitForText("uploaded before");
  writeFile(csv(row(1), row(2)));
  await click("Upload them again");
  await waitForText("was changed, moved or locked");
  assert.deepEqual([await button("Resume").count(), await isValid(), await countEvents()], [0, false, 1]);
  assert.equal(endpoint.requests.length, 1);
});

test("Pause applies while a repeat is being prepared", async (t) => {
  const { page, element, uploadFile, click, waitForText } = await openWithUpload(t);
  await element.evaluate((control) => {
    control.options = { checkRows: () => globalThis.gate };
  });
  await uploadFile(csv(row(1)), "1 row was uploaded.");
  await uploadFile(csv(row(1)), "uploaded before");
  await page.evaluate(() => {
    globalThis.gate = new Promise((release) => Object.assign(globalThis, { release }));
  });
  await click("Upload them again");
  await click("Pause");
  await page.evaluate(() => globalThis.release());
  await waitForText("Stopped after 0 of 1 rows.");
  assert.equal(endpoint.requests.length, 1);
  await click("Resume");
  await waitForText("1 row was uploaded.");
  assert.deepEqual(endpoint.stored, ["A1", "A1"]);
});

test("a 200 with an error marks no row", async (t) => {
  const { uploadFile, click, waitForText, isValid, countEvents } = await openWithUpload(t);
  endpoint.respond = () => ({ status: 200, body: '{"error":"Quota used up."}' });
  await uploadFile(csv(row(1)), "The server answered: Quota used up.");
  assert.deepEqual([await isValid(), await countEvents()], [false, 0]);
  endpoint.respond = () => {};
  await click("Resume");
  await waitForText("1 row was uploaded.");
  assert.deepEqual(endpoint.stored, ["A1"]);
});

test("if every row is refused it is invalid, and the reasons outlast a reload", async (t) => {
  const { page, uploadFile, click, waitForText, isValid, download } = await openWithUpload(t);
  endpoint.respond = (batch) => ({ failed: batch.map(({ row }) => ({ row, message: `<b>No ${row}.` })) });
  const readReasons = () =>
    page.getByRole("list", { name: "Refused rows" }).getByRole("listitem").allInnerTexts();
  const expected = ["Line 2: <b>No 1.", "Line 3: <b>No 2."];
  for (const _ of ["first", "chosen again"]) {
    await uploadFile(csv(...rows(2)), "The server refused every row");
    assert.deepEqual(
      [await isValid(), await page.locator(".ready").count(), await readReasons()],
      [false, 0, expected],
    );
  }
  await page.reload();
  await waitForText("products.csv: 0 of 2 rows were accepted.");
  assert.deepEqual(await readReasons(), expected);
  const { name, text } = await download("Download refused rows");
  assert.equal(name, "products-refused.csv");
  assert.match(text, /No 2\.,A2/);
  endpoint.respond = () => {};
  await click("Try them again");
  await waitForText("2 rows were uploaded.");
  assert.deepEqual([endpoint.stored, await isValid()], [listSkus(2), true]);
});

test("dismissing refused rows does not let the accepted ones be sent twice", async (t) => {
  const { page, uploadFile, click, button } = await openWithUpload(t);
  endpoint.respond = () => ({ failed: [{ row: 2, message: "No." }] });
  await uploadFile(csv(...rows(2)), "1 row was uploaded. The server refused 1 row.");
  await page.reload();
  await click("Dismiss");
  await button("Dismiss").waitFor({ state: "detached" });
  await uploadFile(csv(...rows(2)), "uploaded before");
  assert.deepEqual(endpoint.stored, ["A1"]);
});

test("a second tab follows an upload from stopped to running to finished", async (t) => {
  const { uploadFile, click, waitForText, openTab } = await openWithUpload(t);
  endpoint.respond = stopAfterFirstBatch;
  await uploadFile(csv(...rows(5)), "Stopped after 2 of 5 rows.");
  const second = await openTab();
  await second.waitForText("stopped after 2 of 5 rows");
  const arrived = endpoint.holdBatch(3);
  await click("Resume");
  const reply = await arrived;
  await second.waitForText("products.csv is being uploaded in another tab: 2 of 5 rows sent.");
  assert.equal(await second.button(/Discard|Resume/).count(), 0);
  reply();
  await waitForText("5 rows were uploaded.");
  await second.element.getByText("products.csv").waitFor({ state: "detached" });
  assert.deepEqual(endpoint.stored, listSkus(5));
});

test("a second tab offers to resume once the uploading tab is closed", async (t) => {
  const { page, uploadFile, openTab } = await openWithUpload(t);
  const arrived = endpoint.holdBatch(3);
  await uploadFile(csv(...rows(5)));
  await arrived;
  const second = await openTab();
  await second.waitForText("in another tab");
  await page.close();
  await second.click("Resume");
  await second.waitForText("5 rows were uploaded.");
  assert.deepEqual(endpoint.stored, listSkus(5));
});

for (const [name, expectedButtons] of [
  ["products.csv", ["Discard"]],
  ["corrected.csv", ["Resume anyway", "Discard"]],
]) {
  test(`an upload that ${name} has superseded is dated and not simply offered`, async (t) => {
    const { page, uploadFile, waitForText } = await openWithUpload(t);
    await page.clock.setSystemTime(new Date(2031, 2, 5, 12));
    endpoint.respond = stopAfterFirstBatch;
    await uploadFile(csv(...rows(3)), "Stopped after 2 of 3 rows.");
    endpoint.respond = () => {};
    await uploadFile(csv(...rows(2), row(3, "1")), "3 rows were uploaded.", name);
    await page.reload();
    await waitForText(`A newer upload followed it: ${name}, Mar 5, 2031`);
    await waitForText("Last active: Mar 5, 2031");
    assert.deepEqual(await page.locator("[part~=resume] button").allInnerTexts(), expectedButtons);
    const requestCount = endpoint.requests.length;
    await uploadFile(csv(...rows(3)), "Stopped after 2 of 3 rows.");
    assert.equal(endpoint.requests.length, requestCount);
  });
}

test("a double click discards one upload, and resumes without pausing", async (t) => {
  const { page, uploadFile, button, waitForText, doubleClick } = await openWithUpload(t);
  endpoint.respond = () => ({ status: 403 });
  for (const count of [3, 4]) await uploadFile(csv(...rows(count)), "Stopped after 0", `${count}.csv`);
  await page.reload();
  await waitForText("3.csv");
  await doubleClick(button("Discard").first(), () => page.getByText("4.csv").waitFor({ state: "detached" }));
  await page.reload();
  const firstBatch = endpoint.holdBatch();
  await button("Resume").click();
  (await firstBatch)({ status: 403 });
  await waitForText("Stopped after 0 of 3 rows.");

  const arrived = endpoint.holdBatch();
  await doubleClick(button("Resume"), () => arrived);
  assert.equal(await page.locator("#upload").innerText(), "Pause");
  (await arrived)();
  await waitForText("3 rows were uploaded.");
});

test("a 413 halves the batch", async (t) => {
  const { uploadFile } = await openWithUpload(t, { batchRows: 8 });
  endpoint.respond = (batch) => batch.length > 2 && { status: 413 };
  await uploadFile(csv(...rows(8)), "8 rows were uploaded.");
  assert.deepEqual(endpoint.stored, listSkus(8));
  assert.deepEqual(
    endpoint.requests.map(({ skus }) => skus.length),
    [8, 4, 2, 2, 2, 2],
  );
});

for (const isReloaded of [true, false]) {
  test(`an upload resumes with a new token in the query (reloaded: ${isReloaded})`, async (t) => {
    const { page, setProperties, uploadFile, click, button, waitForText } = await openWithUpload(t, {
      url: "/rows?token=old",
    });
    endpoint.respond = stopAfterFirstBatch;
    await uploadFile(csv(...rows(3)), "Stopped after 2 of 3 rows.");
    endpoint.reset();
    if (isReloaded) await page.reload();
    await setProperties({ upload: "/rows?token=new" });
    await waitForText("an address with other parameters");
    assert.equal(await button("Discard").count(), 1);
    await click("Resume");
    await waitForText("3 rows were uploaded.");
    assert.deepEqual(
      endpoint.requests.map(({ url, skus }) => [url, skus]),
      [["/rows?token=new", ["A3"]]],
    );
  });
}

test("with ignoreQuery, a new token neither stops nor invalidates an upload", async (t) => {
  const { setProperties, uploadFile, waitForText, isValid } = await openWithUpload(t, {
    url: "/rows?t=1",
    ignoreQuery: true,
  });
  const arrived = endpoint.holdBatch(3);
  await uploadFile(csv(...rows(3)));
  await arrived;
  await setProperties({ upload: { url: "/rows?t=2", ignoreQuery: true } });
  await waitForText("3 rows were uploaded.");
  await setProperties({ upload: { url: "/rows?t=3", ignoreQuery: true } });
  assert.deepEqual(
    [endpoint.stored, endpoint.requests.at(-1).url, await isValid()],
    [listSkus(3), "/rows?t=2", true],
  );
});

for (const [seconds, expected] of [
  [300, "trying again in 5 min"],
  [3600, "The server asks for a wait of 60 min, until"],
]) {
  test(`Retry-After: ${seconds} shows the reason and the time`, async (t) => {
    const { uploadFile, waitForText } = await openWithUpload(t);
    endpoint.respond = () => ({ status: 503, headers: { "Retry-After": seconds } });
    await uploadFile(csv(row(1)), "The server answered 503: Closed for stocktaking.");
    await waitForText(expected);
  });
}

test("a silent server is reported, and the wait for it can be ended", async (t) => {
  const { page, uploadFile, click, waitForText } = await openWithUpload(t);
  const arrived = endpoint.holdBatch();
  await uploadFile(csv(row(1)));
  await arrived;
  await page.clock.setFixedTime(Date.now() + 600_000);
  await waitForText(/no answer from the server for \d+ min/);
  await click("Pause");
  await click("Stop now");
  await click("Resume");
  await waitForText("1 row was uploaded.");
  assert.deepEqual(endpoint.stored, ["A1"]);
});

test("a click on Upload saves the text in the editor and uploads it", async (t) => {
  const { page, choose, click, cell, waitForText } = await openWithUpload(t);
  await choose(csv(row(1)));
  await click("Show rows");
  await cell("A1").click();
  await page.locator("#value").fill("B1");
  await click("Upload 1 row");
  await waitForText("1 row was uploaded.");
  assert.deepEqual(endpoint.stored, ["B1"]);
});
