// From a file to the form's post.

import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { readFirstSheet } from "../interop/spreadsheets.mjs";
import { csv, outputCsv, post, row, rows, useSite } from "./site.mjs";

const open = useSite();

test("a clean file needs no step", async (t) => {
  const { page, choose, waitForText } = await open(t, "required");
  await choose("Price;SKU;Kind;Added;Notes\n1.299,50;A1;desk;31.12.2026;Größe L\n", "export.txt");
  await waitForText("1 row is ready");
  await waitForText("Semicolon-separated · UTF-8 · Header on line 1");
  assert.equal(await page.getByRole("grid").count(), 0);
  const text = outputCsv("A1,desk,1299.50,2026-12-31,Größe L");
  assert.deepEqual(await post(page), [{ field: "products", name: "export.csv", text }]);
});

test("before a file: the expected columns, a template, and no engine before hover", async (t) => {
  const { page, element, waitForText, download } = await open(t);
  await waitForText("5 expected columns");
  assert.deepEqual(await page.getByRole("cell").allInnerTexts(), ["A1", "lamp", "19.95", "2026-03-31", "…"]);
  assert.equal(page.workers().length, 0);
  await Promise.all([page.waitForEvent("worker"), element.hover()]);
  assert.deepEqual(await download("Download template"), {
    name: "template.csv",
    text: "\ufeffSKU,Kind,Price,Added,Notes\r\n",
  });
});

test("an example is the usual value where the bounds allow it, and else a bound", async (t) => {
  const cases = [
    ["date", { minimum: "1900-01-01" }, "2026-03-31"],
    ["date", { maximum: "1999-12-31" }, "1999-12-31"],
    ["yearmonth", { minimum: "2000-01", maximum: "2030-12" }, "2026-03"],
    ["integer", { minimum: 5, maximum: 100 }, "42"],
    ["integer", { minimum: 100 }, "100"],
  ];
  const fields = cases.map(([type, constraints], index) => ({ name: `f${index}`, type, constraints }));
  const { page, waitForText } = await open(t, "", `schema='${JSON.stringify({ fields })}'`);
  await waitForText("5 expected columns");
  assert.deepEqual(
    await page.getByRole("cell").allInnerTexts(),
    cases.map((it) => it[2]),
  );
});

test("a file can be dropped, but only one", async (t) => {
  const { page, element, waitForText, submitForm } = await open(t);
  async function drop(...texts) {
    const dataTransfer = await page.evaluateHandle((texts) => {
      const transfer = new DataTransfer();
      for (const text of texts) transfer.items.add(new File([text], "dropped.csv"));
      return transfer;
    }, texts);
    await element.dispatchEvent("drop", { dataTransfer });
  }
  await drop(csv(row(1)), csv(row(2)));
  await waitForText("Only one file");
  await drop(csv(row(1)));
  await waitForText("1 row is ready");
  assert.equal(await submitForm(), outputCsv(row(1)));
});

for (const [where, prepare] of [
  ["the control", ({ element }) => element.evaluate((control) => control.focus())],
  ["the box for it", ({ click }) => click("Paste cells")],
]) {
  test(`cells can be pasted into ${where}`, async (t) => {
    const user = await open(t);
    const { page, waitForText, submitForm } = user;
    await page.context().grantPermissions(["clipboard-write"]);
    await page.evaluate(
      (text) => navigator.clipboard.writeText(text),
      csv(row(1), row(2)).replaceAll(",", "\t"),
    );
    await prepare(user);
    await page.keyboard.press("ControlOrMeta+v");
    await waitForText("2 rows are ready");
    assert.equal(await submitForm(), outputCsv(row(1), row(2)));
  });
}

test("an ambiguous column is one question, and the answer can be changed", async (t) => {
  const { page, choose, waitForText, isValid, submitForm } = await open(t);
  await choose(csv("A1,lamp,1,01/02/2026,", "A2,lamp,1,03/04/2026,"));
  await waitForText("One question needs your answer");
  assert.equal(await isValid(), false);
  await page.getByRole("radio", { name: /^Month/ }).check();
  await waitForText("2 rows are ready");
  await page.getByRole("radio", { name: /^Day/ }).check();
  await waitForText("2 rows are ready");
  assert.equal(await submitForm(), outputCsv("A1,lamp,1,2026-02-01,", "A2,lamp,1,2026-04-03,"));
});

test("the delimiter, the encoding and the header line can be corrected", async (t) => {
  const { page, choose, click, waitForText, submitForm } = await open(t, "", "");
  await choose(Buffer.from("a,b\nname,city|zip\nRen\xe9,Nice|6000\n", "latin1"));
  await click("Change format");
  await page.getByLabel("Encoding").selectOption("Windows-1251");
  await page.getByLabel("Delimiter").selectOption("|");
  await page.getByRole("radio", { name: "2 name,city|zip" }).check();
  await waitForText("Pipe-separated · Windows-1251 · Header on line 2");
  await waitForText("1 row is ready");
  assert.equal(await submitForm(), '"name,city",zip\r\n"Renй,Nice",6000\r\n');
});

test("a repair is shown before and after, and can be refused and allowed again", async (t) => {
  const { page, choose, click, waitForText, isValid, submitForm } = await open(t);
  const malformed = "A4,lamp,9.5,2026-03-31,Small, bright, and light";
  const repaired = 'A4,lamp,9.5,2026-03-31,"Small, bright, and light"';
  await choose(csv(...rows(3), malformed));
  await waitForText("Line 5 was repaired");
  assert.deepEqual(await page.locator("dd").allInnerTexts(), [malformed, repaired]);
  assert.equal(await isValid(), true);
  await click("Refuse repair");
  await waitForText("1 of 4 rows has an error");
  await click("Allow repair");
  await waitForText("4 rows are ready");
  assert.equal(await submitForm(), outputCsv(...rows(3), repaired));
});

test("by default a bad row blocks the form", async (t) => {
  const { page, choose, waitForText } = await open(t);
  await choose(csv(row(1), row(2, "free")));
  await waitForText("1 of 2 rows has an error");
  assert.equal(await page.getByRole("checkbox").count(), 0);
  await page.locator("#send").click();
  assert.match(page.url(), /\/form/);
});

test("where bad rows may be left out, the user confirms how many, and again after a change", async (t) => {
  const { page, choose, click, waitForText, waitForCursor, isValid, downloadFile, submitForm } = await open(
    t,
    'invalid-rows="skip"',
  );
  await choose(csv(row(1), row(2, "free"), row(3, "-1"), row(4)));
  await page.getByLabel("Leave out 2 rows with errors and import the other 2").check();
  assert.equal(await isValid(), true);
  const rejected = await downloadFile("Download rows with errors");
  assert.equal(rejected.name, "products-rejected.xlsx");
  assert.match((await readFirstSheet(rejected)).rows.join(), /expects a number[\s\S]*must be at least 0/);

  await waitForCursor("Price on line 3");
  await click("Remove row");
  await waitForText("1 of 3 rows must be fixed or left out");
  assert.equal(await isValid(), false);
  await page.getByLabel("Leave out 1 row").check();
  assert.equal(await submitForm(), outputCsv(row(1), row(4)));
});

test("an archive is one table, and an edit reaches the right one of its files", async (t) => {
  const { page, choose, waitForText, submitForm } = await open(t);
  const files = { "a.csv": Buffer.from(csv(row(1))), "b.csv": Buffer.from(csv(row(1))) };
  await choose(zipSync(files), "both.zip");
  await page.getByLabel("b.csv: SKU on line 2").fill("A2");
  await page.keyboard.press("Enter");
  await waitForText("2 rows are ready");
  assert.equal(await submitForm(), outputCsv(row(1), row(2)));
});

test("each of several files has its own format to correct", async (t) => {
  const { page, choose, click, waitForText, submitForm } = await open(t, "", "");
  const files = {
    "a.csv": Buffer.from("name;age\nAda;36\n"),
    "b (1).csv": Buffer.from("old,list\nname,age\nAlan,41\n"),
  };
  await choose(zipSync(files), "both.zip");
  await waitForText("2 files · UTF-8");
  await click("Change format");
  await page.getByRole("combobox", { name: "File" }).selectOption("b (1).csv");
  await page.getByRole("radio", { name: "2 name,age" }).check();
  await waitForText("2 rows are ready");
  assert.equal(await submitForm(), "name,age\r\nAda,36\r\nAlan,41\r\n");
});

test("a limit is reported without the option that only the app can set", async (t) => {
  const { element, choose, waitForText } = await open(t);
  await element.evaluate((control) => Object.assign(control, { options: { limits: { columns: 2 } } }));
  await choose(csv(row(1)));
  await waitForText(/more than 2 columns.*line breaks\.\s*$/);
});

for (const [kind, content, expectedText] of [
  ["an empty file", "", /empty/],
  ["a PDF", "%PDF-1.7\n1 0 obj\n", /PDF/],
  ["a header alone", csv(), /no rows/],
]) {
  test(`${kind} is rejected with a message, and the next file works`, async (t) => {
    const { choose, waitForText, isValid, submitForm } = await open(t);
    await choose(content);
    await waitForText(expectedText);
    assert.equal(await isValid(), false);
    await choose(csv(row(1)));
    await waitForText("1 row is ready");
    assert.equal(await submitForm(), outputCsv(row(1)));
  });
}

test("text from the file is never markup", async (t) => {
  const { page, choose, click, cell } = await open(t, "", "");
  const markup = "<img src=x onerror=alert(1)>";
  await choose(`${markup},count\n${markup}!,1\n`, `${markup}.csv`);
  await click("Change format");
  await click("Show rows");
  await cell(`${markup}!`).waitFor();
  assert.equal(await page.locator("img").count(), 0);
});
