// A page with the element in a form, a server that takes that form's post, and helpers for user actions.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { after, before } from "node:test";
import { launchChromium } from "../support/browsers.mjs";
import { createTextHandler, root, startServer } from "../support/server.mjs";

export const schema = {
  fields: [
    { name: "sku", title: "SKU", example: "A1", constraints: { required: true, unique: true } },
    { name: "kind", title: "Kind", categories: ["lamp", "desk"] },
    { name: "price", title: "Price", type: "number", constraints: { minimum: 0 } },
    { name: "added", title: "Added", type: "date" },
    { name: "notes", title: "Notes" },
  ],
};

export const HEADER = "sku,kind,price,added,notes";

/** A file's text as input, and as the element's output. */
export const csv = (...rows) => [HEADER, ...rows, ""].join("\n");
export const outputCsv = (...rows) => [HEADER, ...rows, ""].join("\r\n");
export const row = (number, price = "9.5") => `A${number},lamp,${price},2026-03-31,new`;
export const rows = (count, make = row) => Array.from({ length: count }, (_, index) => make(index + 1));

const page = (attributes) => `<!doctype html>
<html lang="en"><meta name="color-scheme" content="light dark"><title>Import</title>
<meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/page.css">
<main><h1>Import</h1>
<form method="post" action="/import" enctype="multipart/form-data">
  <fieldset id="outer"><label for="products">Products</label>
  <csv-preflight id="products" name="products" ${attributes}></csv-preflight></fieldset>
  <button id="send">Send</button> <button type="reset">Reset</button>
</form></main>
<script type="module" src="/dist/browser/element.js"></script></html>`;

const STYLES =
  "body { font-family: Arial; max-width: 52rem; margin: 8px auto } #outer { border: 0; min-width: 0 }";
const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
/** The element logs advice that mentions the policy, which is no violation. */
const CSP_VIOLATION = /^(?!<csv-preflight>).*Content.Security.Policy/s;

/** Answers a form post with the files in it, as JSON. */
export async function echoForm(request, response) {
  const form = await new Response(Readable.toWeb(request), { headers: request.headers }).formData();
  const files = [...form].map(async ([field, file]) => ({ field, name: file.name, text: await file.text() }));
  createTextHandler(JSON.stringify(await Promise.all(files)), "text/plain; charset=utf-8")(request, response);
}

/** Clicks a submit button, and gives the files that the server got. */
export async function post(page, button = page.locator("#send")) {
  await Promise.all([page.waitForURL("**/import"), button.click()]);
  return JSON.parse(await page.locator("body").innerText());
}

export function choose(page, content, name = "products.csv") {
  return page
    .locator("input[type=file]")
    .setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(content) });
}

/** Returns a function that writes a file on disk and returns its path. Each write has a later modification time. */
export function useDiskFile(test, name = "products.csv") {
  const directory = mkdtempSync(join(tmpdir(), "csv-preflight-"));
  test.after(() => rmSync(directory, { recursive: true }));
  const path = join(directory, name);
  let modifiedSeconds = 1_700_000_000;
  return (content) => {
    writeFileSync(path, content);
    modifiedSeconds += 60;
    utimesSync(path, modifiedSeconds, modifiedSeconds);
    return path;
  };
}

/** Starts the browser and the server for a file of tests, and returns the function that opens a page. */
export function useSite(routes = {}) {
  let browser;
  let server;
  before(async () => {
    const form = (request, response) =>
      createTextHandler(page(new URL(request.url, server.url).searchParams.get("with")))(request, response);
    const own = {
      "/form": form,
      "/import": echoForm,
      "/page.css": createTextHandler(STYLES, "text/css"),
      "/schema.json": createTextHandler(JSON.stringify(schema), "application/json"),
      "/dist/": join(root, "dist"),
    };
    server = await startServer({ ...own, ...routes }, { "content-security-policy": POLICY });
    browser = await launchChromium();
  });
  after(() => {
    server.close();
    return browser.close();
  });

  return async (test, attributes = "", schemaAttribute = 'schema="/schema.json"') => {
    const context = await browser.newContext({ viewport: { width: 900, height: 900 } });
    const page = await context.newPage();
    const pageErrors = [];
    page.on("pageerror", (error) => pageErrors.push(error.stack));
    page.on("console", (message) => CSP_VIOLATION.test(message.text()) && pageErrors.push(message.text()));
    test.after(async () => {
      await context.close();
      assert.deepEqual(pageErrors, []);
    });
    await page.goto(
      `${server.url}/form?${new URLSearchParams({ with: `${schemaAttribute} ${attributes}` })}`,
    );
    return createUser(page);
  };
}

function createUser(page) {
  const element = page.locator("csv-preflight");
  const button = (name) => page.getByRole("button", { name });
  async function downloadFile(name) {
    const [download] = await Promise.all([page.waitForEvent("download"), button(name).click()]);
    return new File(await (await download.createReadStream()).toArray(), download.suggestedFilename());
  }
  return {
    page,
    element,
    button,
    click: (name) => button(name).click(),
    chooseFromDisk: (path) => page.locator("input[type=file]").setInputFiles(path),
    setProperties: (properties) =>
      element.evaluate((control, values) => void Object.assign(control, values), properties),
    async enterText(text, key = "Enter") {
      await page.locator("#value").fill(text);
      await page.keyboard.press(key);
    },
    /** A double click whose second half comes after `waitForEffect`, when something else may be under the pointer. */
    async doubleClick(locator, waitForEffect) {
      await locator.click();
      await waitForEffect();
      await page.mouse.down({ clickCount: 2 });
      await page.mouse.up({ clickCount: 2 });
    },
    async openTab() {
      const tab = await page.context().newPage();
      await tab.goto(page.url());
      return createUser(tab);
    },
    choose: (content, name) => choose(page, content, name),
    waitForText: (expectedText) =>
      element.getByText(expectedText).and(page.locator(":not(.unseen)")).first().waitFor(),
    cell: (name) => page.getByRole("gridcell", { name, exact: true }).first(),
    /** Waits until the cursor is on a cell, which the editor's label names. */
    waitForCursor: (label) => page.getByLabel(label, { exact: true }).waitFor(),
    isValid: () => element.evaluate((control) => control.form.checkValidity()),
    /** Waits for a valid form first, since a status text may be that of the check before the last edit. */
    async submitForm() {
      await page.waitForFunction(() => document.querySelector("form").checkValidity());
      return (await post(page))[0].text;
    },
    /** Returns the controls of the formula for the field with this title. */
    getFormula: (title) => page.getByRole("group", { name: title, exact: true }),
    selectSource: (title, label) =>
      page.getByRole("combobox", { name: title, exact: true }).selectOption({ label }),
    downloadFile,
    async download(name) {
      const file = await downloadFile(name);
      return { name: file.name, text: Buffer.from(await file.bytes()).toString() };
    },
  };
}
