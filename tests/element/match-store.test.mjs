// The property `matchStore`, and the stored format.

import assert from "node:assert/strict";
import { test } from "node:test";
import { csv, outputCsv, row, useSite } from "./site.mjs";

const open = useSite();

const KEY = "csv-preflight:matches";
const createFile = (...rows) => csv(...rows).replace("sku", "Article");

/** What release 0.1.0 wrote to `localStorage` after "Article" was matched to `sku`. */
const VERSION_1_VALUE = String.raw`{"version":1,"entries":[{"fields":"[\"added\",\"kind\",\"notes\",\"price\",\"sku\"]","header":"[\"Article\",\"added\",\"kind\",\"notes\",\"price\"]","columns":{"sku":"Article","kind":"kind","price":"price","added":"added","notes":"notes"}}]}`;

/** Gives the page an asynchronous store whose values are in `values`, outside the browser. */
async function connectStore({ page, element }, values) {
  const calls = [];
  await page.exposeFunction("callStore", (method, key, value) => {
    calls.push(method);
    return method === "get" ? values.get(key) : void values.set(key, value);
  });
  await element.evaluate((control) => {
    control.matchStore = {
      get: (key) => globalThis.callStore("get", key),
      async set(key, value) {
        await globalThis.callStore("set", key, value);
        globalThis.storedValue = value;
      },
    };
  });
  return calls;
}

async function matchArticle({ page, choose, click, waitForText }) {
  await choose(createFile(row(1)));
  await page.getByLabel("SKU").selectOption("Article");
  await click("Confirm columns");
  await waitForText("1 row is ready");
}

test("a matching follows the user to another browser, and localStorage stays empty", async (t) => {
  const values = new Map();
  const first = await open(t);
  await connectStore(first, values);
  await matchArticle(first);
  await first.page.waitForFunction(() => globalThis.storedValue);
  assert.deepEqual([...values], [[KEY, VERSION_1_VALUE]]);
  assert.equal(await first.page.evaluate(() => localStorage.length), 0);

  const second = await open(t);
  const calls = await connectStore(second, values);
  await second.choose(createFile(row(2, "free")));
  await second.waitForText("Columns matched as last time");
  await second.waitForCursor("Price on line 2");
  await second.enterText("9.5");
  assert.equal(await second.submitForm(), outputCsv(row(2)));
  assert.deepEqual(calls, ["get"]);
});

for (const [name, install] of Object.entries({
  localStorage: (_, [key, value]) => localStorage.setItem(key, value),
  "a synchronous store": (control, entry) => Object.assign(control, { matchStore: new Map([entry]) }) && 0,
  "a store that returns parsed JSON": (control, [, value]) => {
    control.matchStore = { get: async () => JSON.parse(value), set() {} };
  },
})) {
  test(`a matching in format version 1 loads from ${name}`, async (t) => {
    const { element, choose, waitForText, submitForm } = await open(t);
    await element.evaluate(install, [KEY, VERSION_1_VALUE]);
    await choose(createFile(row(1)));
    await waitForText("Columns matched as last time");
    assert.equal(await submitForm(), outputCsv(row(1)));
  });
}

for (const failure of ["throws", "rejects", "hangs"]) {
  test(`a store whose get ${failure} blocks no import, and is not overwritten`, async (t) => {
    const user = await open(t);
    await user.element.evaluate((control, failure) => {
      const get = () => {
        if (failure === "throws") throw new Error("Offline");
        return failure === "rejects" ? Promise.reject(new Error("Offline")) : new Promise(() => {});
      };
      control.matchStore = { get, set: () => Object.assign(globalThis, { wasWritten: true }) };
    }, failure);
    const logged = user.page.waitForEvent("console", (message) =>
      message.text().includes("matchStore failed"),
    );
    await matchArticle(user);
    await logged;
    assert.equal(await user.page.evaluate(() => globalThis.wasWritten), undefined);
    assert.equal(await user.submitForm(), outputCsv(row(1)));
  });
}

test("a store whose set rejects blocks no import", async (t) => {
  const user = await open(t);
  await user.element.evaluate((control) => {
    control.matchStore = { get: () => null, set: () => Promise.reject(new Error("Quota")) };
  });
  const logged = user.page.waitForEvent("console", (message) => message.text().includes("Quota"));
  await matchArticle(user);
  await logged;
  assert.equal(await user.submitForm(), outputCsv(row(1)));
});

test("undoing an answer does not delete a matching that was loaded after it", async (t) => {
  const { page, setProperties, choose, click, waitForText } = await open(t, "", "");
  const entry = { fields: '["city","name"]', header: '["Wer","Wo"]', columns: { name: "Wer", city: "Wo" } };
  const value = JSON.stringify({ version: 1, entries: [entry] });
  await page.evaluate((entry) => localStorage.setItem(...entry), [KEY, value]);
  await setProperties({ schema: { fields: [{ name: "name" }, { name: "city" }] } });
  await choose("Wer,Wo\nAda,Ulm\nBen,Jena\n");
  for (const _ of [1, 2]) {
    await page.getByRole("radio", { name: /^It names the columns/ }).check();
    await waitForText("2 rows are ready");
    await click("Undo");
    await waitForText("One question needs your answer");
  }
  assert.equal(await page.evaluate((key) => localStorage.getItem(key), KEY), value);
});

test("a damaged entry is ignored", async (t) => {
  const { element, choose, waitForText, click } = await open(t);
  const [entry] = JSON.parse(VERSION_1_VALUE).entries;
  const sources = [
    7,
    null,
    "Gone",
    { kind: "split", columns: ["Article"] },
    { kind: "eval", columns: ["a", "b"] },
  ];
  const damaged = sources.map((sku) => ({
    ...entry,
    columns: { ...entry.columns, sku },
    values: { kind: 3 },
  }));
  const values = damaged.map((it) => JSON.stringify({ version: 1, entries: [null, it] }));
  for (const value of ["{", '{"version":1,"entries":3}', ...values]) {
    await element.evaluate((control, value) => {
      control.matchStore = { get: () => value, set() {} };
    }, value);
    await choose(createFile(row(1)));
    await waitForText("The columns need to be confirmed");
    await click("Remove file");
  }
});

test("a write keeps what another device stored meanwhile, and Undo deletes the matching", async (t) => {
  const values = new Map();
  const user = await open(t);
  await connectStore(user, values);
  await user.choose(createFile(row(1)));
  await user.page.getByLabel("SKU").selectOption("Article");
  const other = { fields: '["a"]', header: '["b"]', columns: { a: "b" } };
  values.set(KEY, JSON.stringify({ version: 1, entries: [other] }));
  await user.click("Confirm columns");
  await user.page.waitForFunction(() => globalThis.storedValue?.includes("Article"));
  assert.deepEqual(JSON.parse(values.get(KEY)).entries, [...JSON.parse(VERSION_1_VALUE).entries, other]);
  await user.click("Undo");
  await user.page.waitForFunction(() => !globalThis.storedValue.includes("Article"));
  assert.deepEqual(JSON.parse(values.get(KEY)).entries, [other]);
});
