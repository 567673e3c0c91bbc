// Nothing of one user reaches the next.

import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { Endpoint, listSkus, waitUntilUnlocked } from "./endpoint.mjs";
import { csv, row, rows, useSite } from "./site.mjs";

const endpoint = new Endpoint();
const open = useSite({ "/rows": endpoint.handle });
beforeEach(() => endpoint.reset());

const createSettings = (scope) => ({ url: "/rows", scope, batchRows: 2 });

/** Brings the element into each state in which it holds a user's data. */
const STATES = {
  "a checked file": ({ waitForText }) => waitForText("5 rows are ready"),
  "a finished upload": ({ click, waitForText }) =>
    click("Upload 5 rows").then(() => waitForText("5 rows were uploaded.")),
  async "refused rows"({ click, waitForText }) {
    endpoint.respond = ([{ row }]) => ({ failed: [{ row, message: "Unknown shop." }] });
    await click("Upload 5 rows");
    await waitForText("The server refused 3 rows.");
  },
  async "a running upload"({ click }) {
    const arrived = endpoint.holdBatch(3);
    await click("Upload 5 rows");
    await arrived;
  },
};

for (const [name, enterState] of Object.entries(STATES)) {
  test(`another scope empties an element with ${name}`, async (t) => {
    const user = await open(t, "required");
    const { page, element, setProperties, choose, waitForText } = user;
    await setProperties({ upload: createSettings("user-1") });
    await choose(csv(...rows(5)), "private.csv");
    await enterState(user);
    const requestCount = endpoint.requests.length;
    const state = await element.evaluate((control, upload) => {
      control.upload = upload;
      return [control.source, control.file, control.report, control.validity.valueMissing];
    }, createSettings("user-2"));
    assert.deepEqual(state, [null, null, null, true]);
    await waitForText("Drop a CSV file here");
    await page.evaluate(waitUntilUnlocked);
    assert.doesNotMatch(
      await element.evaluate((control) => control.shadowRoot.textContent),
      /private|Unknown shop|5 rows/,
    );
    assert.equal(endpoint.requests.length, requestCount);
  });
}

test("every way of leaving a scope clears the file, and no other change does", async (t) => {
  const { element } = await open(t);
  const keepsFile = await element.evaluate(
    (control, source) => {
      const changes = {
        "upload is unset": () => null,
        "scope is unset": () => "/rows",
        "the getter's object is changed": () => Object.assign(control.upload, { scope: 8 }),
        "the same scope as a string": () => ({ url: "/rows", scope: "7" }),
        "other headers": () => ({ url: "/rows", scope: 7, headers: { a: "b" } }),
      };
      return Object.values(changes).map((getUpload) => {
        Object.assign(control, { upload: { url: "/rows", scope: 7 }, source });
        control.upload = getUpload();
        return control.source !== null;
      });
    },
    csv(row(1)),
  );
  assert.deepEqual(keepsFile, [false, false, false, true, true]);
});

test("neither pasted text nor edits reach the next scope", async (t) => {
  const { page, setProperties, choose, click, button, waitForText, waitForCursor, enterText } = await open(t);
  await setProperties({ upload: createSettings(1) });
  await click("Paste cells");
  await page.locator("#paste").fill("private");
  await setProperties({ upload: createSettings(2) });
  await click("Paste cells");
  assert.equal(await page.locator("#paste").inputValue(), "");

  await choose(csv(row(1, "free")));
  await waitForCursor("Price on line 2");
  await enterText("4");
  await click("Remove file");
  await setProperties({ upload: createSettings(3) });
  await choose(csv(row(1, "free")));
  await waitForText("1 of 1 rows has an error");
  assert.equal(await button("Apply to this file").count(), 0);
});

test("removing the element stops its upload, which resumes only on request", async (t) => {
  const { page, element, setProperties, choose, click, waitForText } = await open(t);
  await setProperties({ upload: createSettings(17) });
  const arrived = endpoint.holdBatch();
  await choose(csv(...rows(5)));
  await click("Upload 5 rows");
  const reply = await arrived;
  const handle = await element.elementHandle();
  await page.locator("#outer").evaluate((parent) => parent.remove());
  reply();
  await page.evaluate(waitUntilUnlocked);
  await handle.evaluate((control) => document.forms[0].append(control));
  await waitForText("Stopped after 0 of 5 rows.");
  assert.equal(endpoint.requests.length, 1);
  await click("Resume");
  await waitForText("5 rows were uploaded.");
  assert.deepEqual(endpoint.stored, listSkus(5));
});

test("removing the element while it stages sends nothing", async (t) => {
  const { page, element, button, choose, waitForText } = await open(t, 'upload="/rows"');
  await choose(csv(row(1)));
  await waitForText("1 row is ready");
  const handle = await element.elementHandle();
  await button("Upload 1 row").evaluate((node) => {
    node.click();
    node.getRootNode().host.remove();
  });
  await page.evaluate(waitUntilUnlocked);
  await handle.evaluate((control) => document.forms[0].append(control));
  await button("Upload 1 row").waitFor();
  assert.deepEqual(endpoint.requests, []);
});

test("a move within the page keeps the upload running, with the latest headers", async (t) => {
  const { element, setProperties, choose, click, waitForText } = await open(t);
  await setProperties({ upload: { ...createSettings(17), headers: { token: "old" } } });
  const arrived = endpoint.holdBatch();
  await choose(csv(...rows(3)));
  await click("Upload 3 rows");
  const reply = await arrived;
  await element.evaluate((control) => document.forms[0].append(control));
  await setProperties({ upload: { ...createSettings(17), headers: { token: "new" } } });
  reply();
  await waitForText("3 rows were uploaded.");
  assert.deepEqual(
    endpoint.requests.map(({ headers }) => headers.token),
    ["old", "new"],
  );
});
