// Trusted input events: a drag of files on disk, and the system clipboard between two browser processes.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { test } from "node:test";
import { chromium } from "playwright-core";
import { findChromium } from "../../scripts/lib/test-programs.mjs";
import { TEST_TIMEOUT_MS } from "../support/server.mjs";
import { csv, HEADER, outputCsv, post, row, useDiskFile, useSite } from "./site.mjs";

const open = useSite();

/** Injects the drag where the operating system hands it to Chromium, so hit testing and file access are real. */
async function dragFiles({ page, element }, files, types = ["dragEnter", "dragOver", "drop"]) {
  const devTools = await page.context().newCDPSession(page);
  const { x, y } = await element.boundingBox();
  const data = { items: [], files, dragOperationsMask: 1 };
  for (const type of types)
    await devTools.send("Input.dispatchDragEvent", { type, x: x + 60, y: y + 30, data });
}

test("a file dragged from disk highlights the element, and is checked when dropped", async (t) => {
  const user = await open(t);
  const { page, waitForText, submitForm } = user;
  await waitForText("5 expected columns");
  const paths = [1, 2].map((number) => useDiskFile(t, `${number}.csv`)(csv(row(number))));
  await dragFiles(user, paths, ["dragEnter", "dragOver"]);
  await page.locator(".dragged").waitFor();
  await dragFiles(user, paths, ["drop"]);
  await waitForText("Only one file");
  assert.equal(await page.locator(".dragged").count(), 0);
  for (const [index, path] of paths.entries()) {
    await dragFiles(user, [path]);
    await waitForText(`${index + 1}.csv`);
    await waitForText("1 row is ready");
  }
  assert.equal(await submitForm(), outputCsv(row(2)));
});

test("a drop on a disabled element is ignored, and does not leave the page", async (t) => {
  const user = await open(t, "disabled");
  await user.waitForText("5 expected columns");
  await dragFiles(user, [useDiskFile(t)(csv(row(1)))]);
  assert.equal(await user.element.evaluate((control) => control.source), null);
  assert.equal(user.page.context().pages().length, 1);
});

test("a table copied in another program is pasted through the X11 clipboard", async (t) => {
  const url = (await open(t)).page.url();
  // A headless browser has a private clipboard, so both run on a virtual display.
  const display = spawn("Xvfb", ["-displayfd", "1", "-nolisten", "tcp"], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  const browsers = [];
  t.after(() => Promise.all(browsers.map((browser) => browser.close())).finally(() => display.kill()));
  const env = { ...process.env, DISPLAY: `:${Number((await once(display.stdout, "data"))[0])}` };
  async function launchPage() {
    browsers.push(
      await chromium.launch({ executablePath: findChromium(), headless: false, env, timeout: 0 }),
    );
    const page = await browsers.at(-1).newPage();
    page.setDefaultTimeout(TEST_TIMEOUT_MS);
    return page;
  }

  const lines = [HEADER, row(1), "A2,desk,4,2026-03-31,Größe L"];
  const sourcePage = await launchPage();
  await sourcePage.setContent(
    `<table>${lines.map((line) => `<tr><td>${line.replaceAll(",", "<td>")}`).join("")}</table>`,
  );
  await sourcePage.keyboard.press("ControlOrMeta+a");
  await sourcePage.keyboard.press("ControlOrMeta+c");

  const page = await launchPage();
  await page.goto(url);
  await page.locator("#file").focus();
  await page.keyboard.press("ControlOrMeta+v");
  await page.locator("#verdict", { hasText: "2 rows are ready" }).waitFor();
  assert.deepEqual(await post(page), [
    { field: "products", name: "pasted.csv", text: outputCsv(...lines.slice(1)) },
  ]);
});
