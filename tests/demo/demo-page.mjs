// The demo's static build, served from a sub-path, and a page object for it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, before } from "node:test";
import { buildDemo } from "../../scripts/lib/demo.mjs";
import { launchChromium } from "../support/browsers.mjs";
import { createTemporaryDirectory } from "../support/packed.mjs";
import { createTextHandler, startServer } from "../support/server.mjs";

const BASE_PATH = "/some/sub-path/";

/** `files` maps each file name to its content. */
export function chooseFiles(page, files) {
  const payloads = Object.entries(files).map(([name, content]) => ({
    name,
    mimeType: "text/csv",
    buffer: Buffer.from(content),
  }));
  return page.locator("input[type=file]").setInputFiles(payloads);
}

/** Builds the demo, and serves it at `demoUrl` beside an unrelated page at `otherPageUrl`. */
export async function serveDemo() {
  const directory = createTemporaryDirectory();
  await buildDemo(directory);
  const server = await startServer({
    [BASE_PATH]: directory,
    "/other-page": createTextHandler("<title>Other page</title>"),
  });
  return { ...server, demoUrl: server.url + BASE_PATH, otherPageUrl: `${server.url}/other-page` };
}

/** Builds and serves the demo for one test file. Returns `openDemo(t, contextOptions)`. */
export function setUpDemo() {
  let browser;
  let server;
  before(async () => {
    server = await serveDemo();
    browser = await launchChromium();
  });
  after(() => Promise.all([server.close(), browser.close()]));

  return async function openDemo(t, contextOptions) {
    const context = await browser.newContext(contextOptions);
    const page = await context.newPage();
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.stack));
    context.on("response", (response) => {
      const isOutside = !response.url().startsWith(server.demoUrl);
      const isExempt = /^blob:|\/(other-page|favicon\.ico)$/.test(response.url());
      const isFailure = isOutside || response.status() >= 400;
      if (isFailure && !isExempt && response.url().includes(server.url)) errors.push(response.url());
    });
    t.after(() => context.close().then(() => assert.deepEqual(errors, [])));
    await page.goto(server.demoUrl);
    return createPageObject(page, browser, server.otherPageUrl);
  };
}

function createPageObject(page, browser, otherPageUrl) {
  const getButton = (name) => page.getByRole("button", { name });
  const editor = page.getByRole("textbox", { name: /^Schema/ });
  const resultBar = page.getByRole("region", { name: "Result of the check" });
  const readSchema = async () => JSON.parse(await editor.inputValue());
  /** Waits until the element has ended a check under the schema that the editor shows. */
  const waitForSchemaCheck = () =>
    page.waitForFunction(() => {
      const { schema, report } = document.querySelector("csv-preflight");
      const shownSchema = JSON.parse(document.getElementById("schema").value);
      return report && JSON.stringify(schema) === JSON.stringify(shownSchema);
    });
  return {
    page,
    browser,
    otherPageUrl,
    editor,
    resultBar,
    getButton,
    readSchema,
    clickButton: (name) => getButton(name).click(),
    chooseFile: (content) => chooseFiles(page, { "data.csv": content }),
    waitForResult: (hasText) => resultBar.filter({ hasText }).waitFor(),
    getCard: (name) =>
      page.getByRole("article").filter({ has: page.getByRole("heading", { name, exact: true }) }),
    async editSchema(mutate) {
      const schema = await readSchema();
      mutate(schema);
      await editor.fill(JSON.stringify(schema));
      await waitForSchemaCheck();
    },
    async selectType(title, type) {
      await page.getByLabel(`Type of ${title}`, { exact: true }).selectOption(type);
      await page.waitForFunction(
        ([title, type]) =>
          document
            .querySelector("csv-preflight")
            .report?.schema.fields.some(
              (field) => (field.title ?? field.name) === title && field.type === type,
            ),
        [title, type],
      );
      // The cards are rebuilt after the check, with the applied type as the default option.
      await page
        .locator(`[aria-label="Type of ${title}"]:enabled [value=${type}][selected]`)
        .waitFor({ state: "attached" });
    },
    /** Replaces the value of the first grid cell that shows `oldValue`. */
    async editCell(oldValue, newValue) {
      await page.getByRole("gridcell", { name: oldValue, exact: true }).first().click();
      const input = page.getByLabel(/ on line \d+\s*$/);
      await input.fill(newValue);
      await input.press("Enter");
    },
    async downloadBytes(buttonId = "download-file") {
      const [download] = await Promise.all([
        page.waitForEvent("download"),
        page.locator(`#${buttonId}`).click(),
      ]);
      return readFileSync(await download.path());
    },
  };
}
