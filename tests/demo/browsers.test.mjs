// Browsers differ in how they restore a form on Back, and in whether they keep the page in a cache.

import assert from "node:assert/strict";
import { test } from "node:test";
import { BROWSERS, openPage } from "../support/browsers.mjs";
import { waitUntil } from "../support/server.mjs";
import { serveDemo } from "./demo-page.mjs";

for (const browser of BROWSERS) {
  test(`in ${browser}, the settings shown after Back are those applied`, async (t) => {
    const server = await serveDemo();
    const page = await openPage(browser);
    t.after(() => Promise.all([server.close(), page.close()]));
    await page.goto(server.demoUrl);
    await page.evaluate(() => {
      const select = document.querySelector("[name=format]");
      select.value = "json";
      select.dispatchEvent(new Event("change", { bubbles: true }));
    });
    await page.goto(server.otherPageUrl);
    await page.goBack();

    const result = await waitUntil(() =>
      page.evaluate(async () => {
        const element = document.querySelector("csv-preflight");
        if (!element?.options) throw new Error("The demo has not loaded yet.");
        // A whole check ends well after the browser has restored or reset the form.
        const checked = new Promise((resolve) => element.addEventListener("preflight", resolve));
        element.source = "name,age\nAda,36\n";
        await checked;
        return { shown: document.querySelector("[name=format]").value, output: await element.file.text() };
      }),
    );
    assert.equal(result.shown, "json");
    assert.deepEqual(JSON.parse(result.output), [{ name: "Ada", age: 36 }]);
  });
}
