// The app's `checkRows` in the element: which rows it gets, and what happens if it throws.

import assert from "node:assert/strict";
import { test } from "node:test";
import { auditAccessibility } from "../support/accessibility.mjs";
import { csv, outputCsv, row, rows, useSite } from "./site.mjs";

const open = useSite();

/** Installs a `checkRows` that rejects the note "taken", and throws while `globalThis.isOffline` is set. */
async function openWithRowCheck(t, attributes) {
  const user = await open(t, attributes);
  await user.element.evaluate((control) => {
    globalThis.checkedLines = [];
    const checkRows = async (rows, { lines }) => {
      if (globalThis.isOffline) throw new Error("Offline");
      globalThis.checkedLines.push(...lines);
      return rows.flatMap(({ notes }, row) =>
        notes === "taken" ? { row, column: "notes", message: "Taken." } : [],
      );
    };
    control.options = { checkRows };
  });
  return {
    ...user,
    takeCheckedLines: () => user.page.evaluate(() => globalThis.checkedLines.splice(0)),
    setOffline: (isOffline) =>
      user.page.evaluate((isOffline) => void Object.assign(globalThis, { isOffline }), isOffline),
  };
}

const takenRow = (number) => row(number).replace("new", "taken");

test("after an edit only the changed row is checked again, and the others keep their problems", async (t) => {
  const { choose, waitForText, waitForCursor, enterText, takeCheckedLines, submitForm } =
    await openWithRowCheck(t);
  const createRow = (number) => (number % 6000 === 0 ? takenRow(number) : row(number));
  await choose(csv(...rows(12_000, createRow)));
  await waitForCursor("Notes on line 6001");
  assert.equal((await takeCheckedLines()).length, 12_000);
  await enterText("new");
  await waitForText("1 of 12,000 rows has an error");
  assert.deepEqual(await takeCheckedLines(), [6001]);
  await waitForCursor("Notes on line 12001");
  await waitForText("Taken.");
  await enterText("new");
  await waitForText("12,000 rows are ready");
  assert.deepEqual(await takeCheckedLines(), [12_001]);
  assert.equal(await submitForm(), outputCsv(...rows(12_000)));
});

test("a row that an edit of another row makes valid is checked, and Undo restores a problem", async (t) => {
  const { page, choose, click, cell, waitForText, enterText, takeCheckedLines } = await openWithRowCheck(t);
  await choose(csv(row(1), takenRow(1), row(3)));
  await waitForText("must be unique");
  assert.deepEqual(await takeCheckedLines(), [2, 4]);
  await page.locator("#tab-all").click();
  await cell("A3").waitFor();
  await cell("A1").click();
  await enterText("A2");
  await page.locator(".cell.invalid", { hasText: "taken" }).waitFor();
  assert.deepEqual(await takeCheckedLines(), [2, 3]);
  await cell("taken").click();
  await enterText("new");
  await waitForText("3 rows are ready");
  await click("Undo");
  await waitForText("1 of 3 rows has an error");
  assert.deepEqual(await takeCheckedLines(), [3, 3]);
});

test("another checkRows gets every row", async (t) => {
  const { element, choose, waitForText } = await openWithRowCheck(t);
  await choose(csv(...rows(2)));
  await waitForText("2 rows are ready");
  await element.evaluate((control) => {
    control.options = { checkRows: (rows) => rows.map((_, row) => ({ row, message: "Closed." })) };
  });
  await waitForText("2 of 2 rows have errors");
});

test("if checkRows throws after an edit, the grid stays and Retry sends only that row", async (t) => {
  const user = await openWithRowCheck(t, 'invalid-rows="skip"');
  const { page, element, choose, cell, waitForText, waitForCursor, enterText } = user;
  await choose(csv(row(1), row(2, "free"), takenRow(3)));
  await waitForCursor("Price on line 3");
  await user.takeCheckedLines();
  await user.setOffline(true);
  await enterText("9.5");
  await waitForText("Some rows could not be checked");
  await cell("taken").waitFor();
  assert.deepEqual(await element.evaluate(({ file, report, validity }) => [file, report, validity.valid]), [
    null,
    null,
    false,
  ]);
  assert.equal(await page.locator("#consent").count(), 0);
  await auditAccessibility(page, "retry");

  await user.click("Retry");
  await page.locator("#retry:focus").waitFor();
  await user.setOffline(false);
  await page.keyboard.press("Enter");
  await page.getByLabel("Leave out 1 row").check();
  assert.deepEqual(await user.takeCheckedLines(), [3]);
  assert.equal(await user.submitForm(), outputCsv(row(1), row(2)));
});

test("if checkRows throws in the first check, the rows can be edited but not submitted", async (t) => {
  const user = await openWithRowCheck(t);
  await user.setOffline(true);
  await user.choose(csv(takenRow(1), row(2, "free")));
  await user.waitForCursor("Price on line 3");
  await user.enterText("9.5");
  await user.waitForText("may not have been fully checked");
  assert.equal(await user.isValid(), false);
  await user.setOffline(false);
  await user.click("Retry");
  await user.waitForText("1 of 2 rows has an error");
});

test("a problem whose row is out of range fails the check", async (t) => {
  const { element, choose, waitForText } = await open(t);
  await element.evaluate((control) => {
    control.options = { checkRows: () => [{ row: 5, message: "Taken." }] };
  });
  await choose(csv(row(1)));
  await waitForText("import settings don't work");
});
