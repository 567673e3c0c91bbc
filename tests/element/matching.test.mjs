// Files whose columns have other names than the schema's.

import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { csv, HEADER, outputCsv, row, useSite } from "./site.mjs";

const open = useSite();

test("columns are matched once, and remembered by their names alone", async (t) => {
  const { page, choose, click, button, waitForText, submitForm } = await open(t);
  const file = (sku) => `Article,kind,prices,added,notes,Owner\n${sku},lamp,9.5,2026-03-31,new,Ada\n`;
  await choose(file("A1"));
  await waitForText("The columns need to be confirmed");
  assert.equal(await page.getByLabel("Price", { exact: true }).inputValue(), "prices");
  assert.equal(await button("Confirm columns").isDisabled(), true);
  await page.getByLabel("SKU").selectOption("Article");
  await waitForText("A1");
  await waitForText('The column "Owner" is not expected');
  await click("Confirm columns");
  await waitForText("1 row is ready");
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(localStorage)), /A1|Ada|lamp/);

  await page.reload();
  await choose(file("A2"));
  await waitForText("Columns matched as last time");
  assert.equal(await submitForm(), outputCsv(row(2)));
});

test("an archive with one file is matched like that file", async (t) => {
  const { choose, click, waitForText, submitForm } = await open(t);
  await choose(zipSync({ "export/a.csv": Buffer.from(`${HEADER},Owner\n${row(1)},Ada\n`) }), "one.zip");
  await waitForText("Comma-separated · UTF-8 · Header on line 1");
  await click("Confirm columns");
  await waitForText("1 row is ready");
  assert.equal(await submitForm(), outputCsv(row(1)));
});

test("several files are matched once for each header, and each matching is remembered", async (t) => {
  const { page, choose, click, waitForText, submitForm } = await open(t);
  const exported = (number) => Buffer.from(`Owner,Article,kind,price,added,notes\nAda,${row(number)}\n`);
  const files = {
    "a.csv": Buffer.from(csv(row(1))),
    "b.csv": exported(2),
    "c.csv": exported(3),
    "d (1).csv": Buffer.from(csv(row(4)).replace("price", "prices")),
  };
  await choose(zipSync(files), "all.zip");
  await waitForText('"b.csv" and "c.csv"');
  await page.getByLabel("SKU").selectOption("Article");
  await waitForText('The column "Owner" is not expected');
  await click("Confirm columns");
  await waitForText('"d (1).csv"');
  await click("Confirm columns");
  await waitForText("4 rows are ready");

  await page.reload();
  await choose(zipSync({ "x.csv": files["d (1).csv"], "y.csv": exported(5) }), "next.zip");
  await waitForText("Columns matched as last time");
  await click("Match columns");
  await page.getByRole("combobox", { name: "File" }).selectOption('"y.csv"');
  await waitForText("A5");
  assert.equal(await page.getByLabel("SKU").inputValue(), "Article");
  assert.equal(await submitForm(), outputCsv(row(4), row(5)));
});

test("a matching stored in format version 1 is used", async (t) => {
  const { page, choose, waitForText, submitForm } = await open(t);
  const entry = {
    fields: '["added","kind","notes","price","sku"]',
    header: '["Article","added","kind","notes","price"]',
    columns: { sku: "Article", kind: "kind", price: "price", added: "added", notes: "notes" },
  };
  await page.evaluate(
    (json) => localStorage.setItem("csv-preflight:matches", json),
    JSON.stringify({ version: 1, entries: [entry] }),
  );
  await choose(csv(row(1)).replace("sku", "Article"));
  await waitForText("Columns matched as last time");
  assert.equal(await submitForm(), outputCsv(row(1)));
});

test("a matching stored under another version is not used", async (t) => {
  const { page, choose, click, waitForText } = await open(t);
  const file = `${HEADER},Owner\n${row(1)},Ada\n`;
  await choose(file);
  await click("Confirm columns");
  await waitForText("1 row is ready");
  await page.evaluate(() => {
    const key = "csv-preflight:matches";
    localStorage.setItem(key, JSON.stringify({ ...JSON.parse(localStorage.getItem(key)), version: 2 }));
  });
  await choose(file);
  await waitForText("The columns need to be confirmed");
});

test("columns that matched by name can be swapped", async (t) => {
  const { page, choose, click, waitForText, submitForm } = await open(t);
  await choose(csv("new,lamp,9.5,2026-03-31,A1"));
  await click("Match columns");
  await page.getByLabel("SKU").selectOption("notes");
  await waitForText('"notes" is chosen more than once');
  await page.getByLabel("Notes").selectOption("sku");
  await click("Confirm columns");
  await waitForText("1 row is ready");
  assert.equal(await submitForm(), outputCsv(row(1)));
});

test("a file that lacks a column says which", async (t) => {
  const { choose, waitForText, isValid } = await open(t);
  await choose("sku,kind,added,notes\nA1,lamp,2026-03-31,new\n");
  await waitForText('Nothing is left for "Price"');
  assert.equal(await isValid(), false);
});

test("a matching that is shown but not confirmed can't be submitted", async (t) => {
  const { page, element, choose, click, button, waitForText, isValid, submitForm } = await open(t);
  await choose(csv(row(1)));
  await click("Match columns");
  await page.getByLabel("SKU").selectOption("notes");
  await page.getByLabel("Notes").selectOption("sku");
  await click("Change format");
  await waitForText("The columns need to be confirmed");
  const value = await element.evaluate((control) => new FormData(control.form).get("products"));
  assert.deepEqual([await isValid(), value], [false, null]);
  await click("Cancel");
  assert.equal(await button("Confirm columns").count(), 0);
  assert.equal(await submitForm(), outputCsv(row(1)));
});

for (const [price, focused] of [
  ["9.5", "#verdict"],
  ["free", "#grid"],
]) {
  test(`after "Confirm columns" the focus is on ${focused}`, async (t) => {
    const { page, choose, click, waitForText } = await open(t);
    await choose(`${HEADER},Owner\n${row(1, price)},Ada\n`);
    await click("Confirm columns");
    await waitForText(/1 row is ready|expects a number/);
    assert.equal(await page.locator(`${focused}:focus`).count(), 1);
  });
}

test("a recheck keeps the selections that are not confirmed yet", async (t) => {
  const { page, setProperties, choose, click, waitForText } = await open(t);
  await choose(csv("new,lamp,9.5,2026-03-31,A1", "old,lamp,9.5,2026-03-31,A2"));
  await click("Match columns");
  await page.getByLabel("SKU", { exact: true }).selectOption("notes");
  await setProperties({ options: { edits: [{ line: 3, remove: true }] } });
  await waitForText("1 row is ready");
  await page.getByLabel("Notes", { exact: true }).selectOption("sku");
  assert.equal(await page.getByLabel("SKU", { exact: true }).inputValue(), "notes");
});
