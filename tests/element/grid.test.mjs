import assert from "node:assert/strict";
import { test } from "node:test";
import { csv, outputCsv, row, rows, useSite } from "./site.mjs";

const open = useSite();

test("errors are fixed by keyboard alone", async (t) => {
  const { page, choose, waitForText, waitForCursor, submitForm } = await open(t);
  await choose(csv(row(1), row(2, "free"), row(3), "A4,lamp,9.5,never,new", row(5, "x")));
  await waitForCursor("Price on line 3");
  await page.locator("#grid").focus();
  await page.keyboard.press("9");
  await page.keyboard.type(".5\n");
  await waitForCursor("Added on line 5");
  await page.keyboard.press("Enter");
  await page.keyboard.type("wrong");
  await page.keyboard.press("Escape");
  await page.keyboard.press("F2");
  await page.keyboard.type("2026-03-31\n");
  await waitForCursor("Price on line 6");
  await page.keyboard.press("Shift+Delete");
  await waitForText("4 rows are ready");
  assert.equal(await submitForm(), outputCsv(...rows(4)));
});

test("an edit shows its own result while the whole file is still being checked", async (t) => {
  const { page, enterText, element, choose, waitForText, waitForCursor, isValid } = await open(t);
  await element.evaluate((control) => {
    control.options = { checkRows: () => globalThis.gate };
  });
  await choose(csv("A1,lamp,9,31.03.2026,", row(2, "free")).replaceAll(",", ";"));
  await waitForCursor("Price on line 3");
  await page.evaluate(() => {
    globalThis.gate = new Promise((resolve) => Object.assign(globalThis, { release: resolve }));
  });
  await enterText("-4");
  await waitForText('Line 3 has "-4" in column "price", which must be at least 0.');
  await enterText("4");
  await waitForText("Line 3 has no errors.");
  await page.getByRole("button", { name: "Edit line" }).click();
  await enterText("A2;chair;4,5;01.02.2026;");
  await waitForText('Line 3 has "chair" in column "kind"');
  await page.getByRole("gridcell", { name: "chair" }).click();
  await enterText("lamp");
  await waitForText("Line 3 has no errors.");
  assert.equal(await isValid(), false);
  await page.evaluate(() => globalThis.release());
  await waitForText("2 rows are ready");
});

test("an edit that makes a duplicate rejects the later row, and undo reverts it", async (t) => {
  const { page, enterText, choose, click, cell, waitForText, submitForm } = await open(t);
  await choose(csv(...rows(3)));
  await click("Show rows");
  await cell("A1").waitFor();
  const headers = await page.getByRole("columnheader").allTextContents();
  assert.deepEqual(headers, ["Line", "SKU", "Kind", "Price", "Added", "Notes"]);
  await cell("A1").click();
  await enterText("A3");
  await waitForText("1 of 3 rows has an error");
  await click("Next error");
  await waitForText('Line 4 repeats "A3" from line 2');
  await page.keyboard.press("ControlOrMeta+z");
  await waitForText("3 rows are ready");
  assert.equal(await submitForm(), outputCsv(...rows(3)));
});

test("equal values are fixed at once, past maxIssues too, and again if that was wrong", async (t) => {
  const { page, enterText, choose, click, waitForText, waitForCursor, submitForm } = await open(t);
  await choose(csv(...rows(3000, (number) => row(number).replace("lamp", number % 2 ? "lmap" : "lamp"))));
  await click(/^Kind not an allowed value 1,500/);
  await waitForCursor("Kind on line 2");
  await page.locator("#value").fill("lampe");
  await click('Replace every "lmap"');
  await waitForText("1,500 of 3,000 rows have errors");
  await enterText("lamp", "ControlOrMeta+Enter");
  await waitForText("3,000 rows are ready");
  assert.equal(await submitForm(), outputCsv(...rows(3000)));
});

test("a row that could not be split is retyped as a line", async (t) => {
  const { enterText, choose, waitForText, waitForCursor, submitForm } = await open(t);
  await choose(csv(row(1), "A2 lamp,9.5", row(3)));
  await waitForCursor("Text of line 3");
  await enterText(row(2));
  await waitForText("3 rows are ready");
  assert.equal(await submitForm(), outputCsv(...rows(3)));
});

test("of a row's two repair candidates, one is chosen with a click", async (t) => {
  const { choose, click, waitForText, submitForm } = await open(t, "", "");
  await choose("name,city,n\nAda,London,1\nred,green,blue,2\nBo,Paris,3\n");
  await click('Read as red,"green,blue",2');
  await waitForText("3 rows are ready");
  assert.equal(await submitForm(), 'name,city,n\r\nAda,London,1\r\nred,"green,blue",2\r\nBo,Paris,3\r\n');
});

test("what is typed is kept when the user clicks elsewhere, line breaks and all", async (t) => {
  const { page, choose, click, cell, waitForText, submitForm } = await open(t);
  await choose(csv(...rows(2)));
  await click("Show rows");
  await cell("new").dblclick();
  await page.locator("#value").fill('one\n"two"');
  await cell("A2").click();
  await waitForText("2 rows are ready");
  assert.equal(await submitForm(), outputCsv('A1,lamp,9.5,2026-03-31,"one\n""two"""', row(2)));
});

test("every row of a long file can be reached, and few are drawn", async (t) => {
  const { page, choose, click, cell, waitForCursor } = await open(t);
  const make = (number) => row(number, number % 50_000 === 7 ? "free" : "1");
  await choose(`${csv()}${rows(150_000, make).join("\n")}`);
  await click("All 150,000");
  await waitForCursor("Price on line 2");
  for (const line of [8, 50_008, 100_008, 8]) {
    await click("Next error");
    await waitForCursor(`Price on line ${line}`);
  }
  await page.keyboard.press("ControlOrMeta+End");
  await waitForCursor("Notes on line 150001");
  await cell("A150000").waitFor();
  assert.ok((await page.getByRole("row").count()) < 25);

  const grid = page.getByRole("grid");
  await grid.evaluate((node) => node.scrollTo(0, (node.scrollHeight - node.clientHeight) / 2));
  await cell("A75000").waitFor();
  const top = async () => (await cell("A75000").boundingBox()).y;
  const before = await top();
  await grid.evaluate(
    (node) =>
      new Promise((resolve) => {
        node.scrollBy(0, 72);
        setTimeout(resolve, 400);
      }),
  );
  assert.equal(before - (await top()), 72);
});

test("a wide file draws only the columns in view", async (t) => {
  const { page, choose, click, cell } = await open(t, "", "");
  const line = (prefix) => rows(2000, (number) => `${prefix}${number}`).join(",");
  await choose(`${line("name")}\n${line("")}\n`);
  await click("Show rows");
  await cell("1").click();
  await page.keyboard.press("End");
  await cell("2000").waitFor();
  assert.ok((await page.getByRole("gridcell").count()) < 30);
});

test("when Blob storage is full after an edit, those with errors are still listed", async (t) => {
  const { page, enterText, choose, waitForText, waitForCursor } = await open(t);
  await choose(csv(row(0, "free"), row(-1, "none"), ...rows(20_000)));
  await waitForCursor("Price on line 2");
  await page.evaluate(() => {
    const { arrayBuffer } = Blob.prototype;
    Blob.prototype.arrayBuffer = function () {
      if (this.size !== 1) return arrayBuffer.call(this);
      Blob.prototype.arrayBuffer = arrayBuffer;
      return Promise.reject(new DOMException("", "NotReadableError"));
    };
  });
  await enterText("4");
  await waitForText("only the rows with errors or repairs are shown");
  await waitForText("1 of 20,002 rows");
});
