// The grid and a change of user, in the browsers that the other tests don't drive.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import { openPage } from "../support/browsers.mjs";
import { createTextHandler, root, startServer } from "../support/server.mjs";
import { Endpoint, listSkus, waitUntilUnlocked } from "./endpoint.mjs";
import { csv, outputCsv, row, rows, schema } from "./site.mjs";

const PAGE =
  '<!doctype html><form><csv-preflight name="products"></csv-preflight></form><script type="module" src="/dist/browser/element.js"></script>';

/** Runs in the page. Defines `element`, and `find`, which waits for a node in it. */
async function defineHelpers() {
  await customElements.whenDefined("csv-preflight");
  globalThis.element = document.querySelector("csv-preflight");
  globalThis.find = async (selector, text = "") => {
    const query = () => element.shadowRoot.querySelector(selector);
    while (!query()?.textContent.includes(text)) await new Promise((resolve) => setTimeout(resolve, 20));
    return query();
  };
}

/** Runs in the page. */
async function fixLastRow({ schema, source }) {
  Object.assign(element, { schema, source });
  (await find("#tab-all")).click();
  await find(".selected", "9.5");
  (await find("#next-error")).click();
  const [cell, grid] = [await find(".selected", "free"), await find("#grid")].map((node) =>
    node.getBoundingClientRect(),
  );
  const field = await find("#value");
  field.value = "9.5";
  field.dispatchEvent(new Event("input"));
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  await find("#verdict.ready");
  const isInView = cell.top >= grid.top && cell.bottom <= grid.bottom + 1;
  return { isInView, value: await new FormData(element.form).get("products").text() };
}

/** Runs in the page. Returns what was left of the previous user. */
async function signIn({ user, source }) {
  // biome-ignore lint/suspicious/noDocumentCookie: WebKitGTK has no Cookie Store API
  document.cookie = `user=${user}`;
  element.upload = { url: "/rows", scope: user, batchRows: 2 };
  if (!element.isConnected) document.forms[0].append(element);
  await element.updateComplete;
  const remains = [element.source, /\.csv/.test(element.shadowRoot.textContent)];
  if (source) element.source = source;
  (await find(source ? "#upload:enabled" : "[part~=resume] .primary")).click();
  return remains;
}

/** Runs in the page. Splits "Item" into the two fields, matches "Lampe", and returns the form's value. */
async function splitAndMatch({ schema, source }) {
  const select = async (selector, text) => {
    const node = await find(selector, text);
    node.selectedIndex = [...node.options].findIndex((option) => option.text.startsWith(text));
    node.dispatchEvent(new Event("change"));
    await element.updateComplete;
  };
  Object.assign(element, { schema, source });
  await select("#match-0", "Split");
  await select("#match-0-0", "Item");
  await select("#match-1", "Split");
  (await find("[part~=matching] .primary:enabled")).click();
  await select(".value-matches select", "lamp");
  (await find(".value-matches .primary:enabled")).click();
  await find("#verdict.ready");
  return new FormData(element.form).get("products").text();
}

async function openElement(t, browser, routes) {
  const server = await startServer({ "/": createTextHandler(PAGE), "/dist/": join(root, "dist"), ...routes });
  const page = await openPage(browser);
  t.after(() => Promise.all([server.close(), page.close()]));
  await page.goto(server.url);
  await page.evaluate(defineHelpers);
  return page;
}

for (const browser of ["firefox", "webkit"]) {
  test(`${browser} splits a column and matches a value`, async (t) => {
    const page = await openElement(t, browser);
    const source = "Item,price,added,notes\nA1/Lampe,9.5,2026-03-31,new\n";
    assert.equal(await page.evaluate(splitAndMatch, { schema, source }), outputCsv(row(1)));
  });

  test(`${browser} jumps to an error and fixes it`, async (t) => {
    const page = await openElement(t, browser);
    const { isInView, value } = await page.evaluate(fixLastRow, {
      schema,
      source: csv(...rows(499), row(500, "free")),
    });
    assert.equal(isInView, true);
    assert.equal(value, outputCsv(...rows(500)));
  });

  test(`${browser} sends each user's rows with that user's cookie only`, async (t) => {
    const endpoint = new Endpoint();
    const page = await openElement(t, browser, { "/rows": endpoint.handle });
    const waitForSuccess = () => page.evaluate(async () => void (await find("#uploading", "uploaded.")));
    const empty = [null, false];

    // User 1 is replaced in mid-upload, and user 2 signs out in mid-upload.
    let arrived = endpoint.holdBatch(3);
    await page.evaluate(signIn, { user: 1, source: csv(...rows(5)) });
    const replyToFirst = await arrived;
    arrived = endpoint.holdBatch();
    assert.deepEqual(await page.evaluate(signIn, { user: 2, source: csv(row(7), row(8), row(9)) }), empty);
    const replyToSecond = await arrived;
    await page.evaluate(() => element.remove());
    replyToFirst();
    replyToSecond();
    await page.evaluate(waitUntilUnlocked);
    assert.deepEqual(await page.evaluate(signIn, { user: 1 }), empty);
    await waitForSuccess();

    assert.deepEqual(
      endpoint.requests.map(({ headers, skus }) => `${headers.cookie} ${skus}`),
      ["user=1 A1,A2", "user=1 A3,A4", "user=2 A7,A8", "user=1 A3,A4", "user=1 A5"],
    );
    assert.deepEqual(endpoint.stored.toSorted(), [...listSkus(5), "A7", "A8"]);
  });
}
