// "Next error" and F8 visit every error, and keep it in view.

import assert from "node:assert/strict";
import { test } from "node:test";
import { csv, row, rows, useSite } from "./site.mjs";

const open = useSite();

/** Whether the cursor's cell lies within the grid's viewport, clear of the sticky header and line numbers. */
function isCursorInView(page) {
  return page.locator("#grid").evaluate((grid) => {
    const [cell, corner] = [".selected", ".head .gutter"].map((it) =>
      grid.querySelector(it)?.getBoundingClientRect(),
    );
    const { right, bottom } = grid.getBoundingClientRect();
    return (
      cell?.top >= corner.bottom - 1 &&
      cell.bottom <= bottom + 1 &&
      cell.left >= corner.right - 1 &&
      cell.right <= right + 1
    );
  });
}

for (const tab of ["All 300", "Errors 150"]) {
  test(`after scrolling down in "${tab}", the grid follows the cursor back`, async (t) => {
    const { page, choose, click, cell, waitForCursor } = await open(t);
    await choose(csv(...rows(300, (number) => row(number, number % 2 ? "9.5" : "free"))));
    await click(tab);
    await cell(tab.startsWith("All") ? "A1" : "A2").click();
    await page.keyboard.press("F8");
    await waitForCursor("Price on line 3");
    for (const [line, goToNext] of [
      [5, () => click("Next error")],
      [7, () => page.keyboard.press("F8")],
    ]) {
      await page.locator("#grid").evaluate((grid) => grid.scrollTo(0, grid.scrollHeight));
      await cell("A300").waitFor();
      await goToNext();
      await waitForCursor(`Price on line ${line}`);
      assert.equal(await isCursorInView(page), true);
    }
  });
}

test("F8 finds an error to the left of the cursor, and no quick press is lost", async (t) => {
  const { page, choose, cell, waitForCursor } = await open(t);
  await choose(csv(...rows(6, (number) => row(number, "free"))));
  await cell("new").click();
  await page.keyboard.press("F8");
  await waitForCursor("Price on line 2");
  await page.locator("#grid").evaluate((grid) => {
    for (const _ of [1, 2, 3]) grid.dispatchEvent(new KeyboardEvent("keydown", { key: "F8" }));
  });
  await waitForCursor("Price on line 5");
});

test("after a fix, F8 goes to the following error whether or not the check has ended", async (t) => {
  const { page, element, choose, waitForText, waitForCursor, enterText } = await open(t);
  await element.evaluate((control) => {
    control.options = { checkRows: () => globalThis.gate };
  });
  await choose(csv(...rows(4, (number) => row(number, "free"))));
  await waitForCursor("Price on line 2");
  await enterText("1");
  await waitForCursor("Price on line 3");
  await page.keyboard.press("F8");
  await page.evaluate(() => {
    globalThis.gate = new Promise((release) => Object.assign(globalThis, { release }));
  });
  await enterText("2");
  await waitForText("Line 3 has no errors.");
  // It wraps around, and then skips the row that was just fixed.
  for (const line of [4, 5, 4]) {
    await page.keyboard.press("F8");
    await waitForCursor(`Price on line ${line}`);
  }
});

test("at 360 px the selected error is in view, also after a resize", async (t) => {
  const { page, choose, click, waitForCursor } = await open(t);
  await page.setViewportSize({ width: 360, height: 800 });
  await choose(csv("A1,lamp,1,never,new", "A2,chair,1,2026-03-31,new", "A3,lamp,1,soon,new"));
  for (const label of ["Added on line 2", "Kind on line 3", "Added on line 4"]) {
    await waitForCursor(label);
    assert.equal(await isCursorInView(page), true, label);
    await click("Next error");
  }
  await waitForCursor("Added on line 2");
  for (const width of [900, 360]) {
    await page.setViewportSize({ width, height: 800 });
    for (const _ of [1, 2]) await page.evaluate(() => new Promise(requestAnimationFrame));
  }
  assert.equal(await isCursorInView(page), true);
});

test("a jump is in view before the browser has reported the grid's size", async (t) => {
  const { page, choose, click, waitForCursor } = await open(t);
  // A busy browser delivers resize observations late. Here they never arrive.
  await page.evaluate(() => {
    ResizeObserver.prototype.observe = () => {};
  });
  await choose(csv(...rows(499), row(500, "free")));
  await click("All 500");
  await waitForCursor("Price on line 2");
  await click("Next error");
  await waitForCursor("Price on line 501");
  assert.equal(await isCursorInView(page), true);
});
