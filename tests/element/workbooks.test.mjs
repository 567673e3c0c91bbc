// A workbook in the element: the choice of its sheet, and edits.

import assert from "node:assert/strict";
import { test } from "node:test";
import { auditAccessibility } from "../support/accessibility.mjs";
import { createXlsx } from "../support/xlsx-file.mjs";
import { csv, HEADER, outputCsv, row, useSite } from "./site.mjs";

const open = useSite();

const createRow = (number, price = 9.5) => [`A${number}`, "lamp", price, new Date("2026-03-31"), "new"];
const header = HEADER.split(",");
const workbook = createXlsx({
  May: [["Prices in May"], header, createRow(1), createRow(2, { error: "#DIV/0!" })],
  June: [header, createRow(3), createRow(4, 1.125), createRow(5)],
  ".Lists": [header, createRow(6)],
});

test("the sheet is asked for, and edits do not follow to another sheet", async (t) => {
  const { page, choose, click, waitForText, waitForCursor, enterText, isValid } = await open(t);
  await choose(workbook, "prices.xlsx");
  await waitForText("more than one sheet");
  assert.equal(await isValid(), false);
  await auditAccessibility(page, "element-sheets");
  await page.getByRole("radio", { name: /^May/ }).check();
  await waitForCursor("Price on line 4");
  await waitForText('Cell C4 has the error "#DIV/0!"');
  await enterText("2.5");
  await waitForText("2 rows are ready");
  await page.getByRole("radio", { name: /^June/ }).check();
  await waitForText("3 rows are ready");
  await click("Undo");
  await waitForText("2 rows are ready");
  await page.getByRole("radio", { name: /^June/ }).check();
  await waitForText("3 rows are ready");
  await page.waitForFunction(() => document.querySelector("form").checkValidity());
  const file = await page.evaluate(async () => {
    const chosen = new FormData(document.querySelector("form")).get("products");
    return [chosen.name, await chosen.text()];
  });
  assert.deepEqual(file, ["prices.csv", outputCsv(row(3), row(4, "1.125"), row(5))]);
});

test("the panel offers the sheets and the header's line, and no delimiter", async (t) => {
  const { page, choose, click, waitForText, submitForm } = await open(t);
  const sheets = {
    Notes: [["Ask Jo"]],
    Prices: [header, createRow(1)],
    ".Old": [["Prices"], header, createRow(2), createRow(3)],
  };
  await choose(createXlsx(sheets), "prices.xlsx");
  await waitForText('Sheet "Prices"');
  await click("Change format");
  assert.deepEqual(await page.getByRole("combobox").getByRole("option").allInnerTexts(), [
    "Notes",
    "Prices",
    "Old (hidden)",
  ]);
  await page.getByRole("radio", { name: /^1 sku,kind/ }).click();
  await page.getByLabel("Sheet").selectOption("Old");
  await page.getByRole("radio", { name: /^2 sku,kind/, checked: true }).waitFor();
  assert.equal(await submitForm(), outputCsv(row(2), row(3)));
});

test("a row of a sheet can be retyped", async (t) => {
  const { choose, click, waitForText, waitForCursor, enterText, page, submitForm } = await open(t);
  await choose(createXlsx({ Prices: [header, createRow(1), ["A2", "sofa", -1]] }), "prices.xlsx");
  await waitForCursor("Kind on line 3");
  await enterText("desk");
  await waitForCursor("Price on line 3");
  await click("Edit line");
  assert.equal(await page.locator("#value").inputValue(), "A2,desk,-1");
  await enterText("A2,desk,1.125");
  await waitForText("2 rows are ready");
  assert.equal(await submitForm(), outputCsv(row(1), "A2,desk,1.125,,"));
});

test("the reader is fetched only for a workbook, and the question is translated", async (t) => {
  const { page, element, choose, waitForText } = await open(t);
  const requested = [];
  page.context().on("request", (request) => requested.push(request.url().split("/").at(-1)));
  await choose(csv(row(1)));
  await waitForText("1 row is ready");
  assert.deepEqual(
    requested.filter((name) => name.startsWith("workbook")),
    [],
  );
  await element.evaluate(async (control) => {
    control.texts = (await import("/dist/browser/element-de.js")).de;
  });
  await choose(workbook, "prices.xlsx");
  await waitForText("mehrere Tabellenblätter");
  assert.deepEqual(requested.filter((name) => /^(workbook|zip)\./.test(name)).sort(), [
    "workbook.js",
    "workbook.wasm",
  ]);
});

test("the columns of a chosen sheet are split and subtracted", async (t) => {
  const user = await open(t, "", "");
  const { page, selectSource, waitForText } = user;
  await user.setProperties({ schema: { fields: [{ name: "first" }, { name: "amount", type: "number" }] } });
  const createSheet = (name) => [
    ["Payee", "In", "Out"],
    [name, 1.125, 0.1],
    ["Ben Day", 5, 2],
  ];
  await user.choose(createXlsx({ May: createSheet("Ada King"), June: createSheet("Eva Berg") }), "bank.xlsx");
  await page.getByRole("radio", { name: /^June/ }).check();
  await selectSource("first", "Split a column…");
  await page.getByLabel("Column to split").selectOption("Payee");
  await waitForText("Eva Berg → Eva");
  await selectSource("amount", "Combine columns…");
  await page.getByLabel("Column 1").selectOption("In");
  await page.getByLabel("Minus column 2").selectOption("Out");
  await waitForText("1.125 − 0.1 → 1.025");
  await user.click("Confirm columns");
  assert.equal(await user.submitForm(), "first,amount\r\nEva,1.025\r\nBen,3\r\n");
});
