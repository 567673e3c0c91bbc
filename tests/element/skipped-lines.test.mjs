// Lines that are not rows: what the element lists, and what it asks.

import assert from "node:assert/strict";
import { test } from "node:test";
import { csv, outputCsv, row, useSite } from "./site.mjs";

const open = useSite();

test("skipped lines are listed as text, each with its reason", async (t) => {
  const { element, choose, waitForText, submitForm } = await open(t);
  await choose(`<b>Product export</b>\n\n${csv(row(1), row(2))}\nEnd of the report\n`);
  await waitForText("2 rows are ready");
  await element.getByText("2 lines skipped").click();
  const lines = await element
    .getByRole("list", { name: "2 lines skipped" })
    .getByRole("listitem")
    .allInnerTexts();
  assert.deepEqual(lines, [
    "Line 1 (above the table) <b>Product export</b>",
    "Line 7 (below the table) End of the report",
  ]);
  assert.equal(await submitForm(), outputCsv(row(1), row(2)));
});

test("a line of totals blocks the form until it is skipped or kept, and the answer can change", async (t) => {
  const { page, choose, waitForText, isValid, submitForm } = await open(t);
  await choose(csv(row(1), row(2), "Total,,19,,"));
  const choices = page.getByRole("radio");
  await choices.first().waitFor();
  assert.equal(await isValid(), false);
  await choices.nth(1).check();
  await waitForText("3 rows are ready");
  await choices.first().check();
  await waitForText("2 rows are ready");
  await waitForText("1 line skipped");
  assert.equal(await submitForm(), outputCsv(row(1), row(2)));
});

test("an open question about the delimiter blocks the form", async (t) => {
  const { page, choose, waitForText, isValid } = await open(t, "", "");
  await choose("a,b;c\nd,e;f\ng,h;i\n");
  await page.getByRole("radio", { name: "Semicolons" }).waitFor();
  assert.equal(await isValid(), false);
  await page.getByRole("radio", { name: "Semicolons" }).check();
  await waitForText("2 rows are ready");
  assert.equal(await isValid(), true);
});
