// The element as a form control.

import assert from "node:assert/strict";
import { test } from "node:test";
import { csv, outputCsv, row, schema, useSite } from "./site.mjs";

const open = useSite();

const getFormState = (element) =>
  element.evaluate((control) => ({
    isValid: control.form.checkValidity(),
    isMissing: control.validity.valueMissing,
    value: new FormData(control.form).get("products")?.name ?? null,
  }));

test("required, FormData, disabled and reset", async (t) => {
  const { page, element, choose, click, waitForText } = await open(t, "required");
  const empty = { isValid: false, isMissing: true, value: null };
  assert.deepEqual(await getFormState(element), empty);
  await choose(csv(row(1)));
  await waitForText("1 row is ready");
  assert.deepEqual(await getFormState(element), { isValid: true, isMissing: false, value: "products.csv" });

  await page.locator("#outer").evaluate((fieldset) => fieldset.toggleAttribute("disabled"));
  assert.equal((await getFormState(element)).value, null);
  assert.equal(await page.locator("input[type=file]").isDisabled(), true);
  await page.locator("#outer").evaluate((fieldset) => fieldset.toggleAttribute("disabled"));

  await click("Reset");
  assert.deepEqual(await getFormState(element), empty);
  await element.evaluate((control) => Object.assign(control, { required: false }));
  assert.equal((await getFormState(element)).isValid, true);
  await element.evaluate((control) => control.setCustomValidity("Not today."));
  assert.equal(await element.evaluate((control) => control.validationMessage), "Not today.");
});

test("its label names it and opens the picker", async (t) => {
  const { page } = await open(t);
  await Promise.all([page.waitForEvent("filechooser"), page.locator("label[for=products]").click()]);
  assert.equal(await page.locator("input:focus").getAttribute("aria-label"), "Products: Choose file");
});

for (const [what, change] of [
  ["file", { source: csv(row(2)) }],
  ["schema", { schema: { ...schema, primaryKey: "sku" } }],
  ["options", { options: { format: "json" } }],
]) {
  test(`a change of ${what} clears the result synchronously`, async (t) => {
    const { element, choose, waitForText } = await open(t);
    await choose(csv(row(1)));
    await waitForText("1 row is ready");
    const atOnce = await element.evaluate((control, change) => {
      Object.assign(control, change);
      return [
        control.form.checkValidity(),
        new FormData(control.form).get("products"),
        control.file,
        control.report,
      ];
    }, change);
    assert.deepEqual(atOnce, [false, null, null, null]);
  });
}

test("the result of a superseded check is ignored, and one can be cancelled", async (t) => {
  const { page, element, choose, click, waitForText, submitForm } = await open(t);
  await element.evaluate((control) => {
    globalThis.held = [];
    globalThis.ends = 0;
    control.addEventListener("preflight", () => globalThis.ends++);
    const hold = () => new Promise((resolve) => globalThis.held.push(resolve));
    control.options = { checkRows: ([first]) => (first.sku === "A1" ? hold() : []) };
  });
  await choose(csv(row(1)));
  await page.getByRole("progressbar").waitFor();
  await page.waitForFunction(() => globalThis.held.length === 1);
  await click("Cancel");
  await waitForText("Drop a CSV file here");
  await choose(csv(row(1)));
  await page.waitForFunction(() => globalThis.held.length === 2);
  await choose(csv(row(2), row(3)));
  await waitForText("2 rows are ready");
  await page.evaluate(() => globalThis.held.map((release) => release()));
  assert.equal(await page.evaluate(() => globalThis.ends), 1);
  assert.equal(await submitForm(), outputCsv(row(2), row(3)));
});

test("the event carries the report and the file, and equal options start no check", async (t) => {
  const { element } = await open(t);
  const seen = await element.evaluate(
    async (control, text) => {
      control.options = { format: "ndjson", compress: "gzip" };
      control.source = new File([text], "list.csv");
      const { detail } = await new Promise((resolve) => document.addEventListener("preflight", resolve));
      control.options = { format: "ndjson", compress: "gzip", onProgress() {} };
      return [detail.report.counts.accepted, detail.file.name, detail.file === control.file];
    },
    csv(row(1)),
  );
  assert.deepEqual(seen, [1, "list.ndjson.gz", true]);
});

test("a schema that is changed in place and assigned again is checked again", async (t) => {
  const { element, choose, waitForText } = await open(t);
  await element.evaluate((control, schema) => Object.assign(control, { schema, own: schema }), schema);
  await choose(csv(row(1)));
  await waitForText("1 row is ready");
  await element.evaluate((control) => {
    control.own.fields[2].constraints.minimum = 10;
    control.schema = control.own;
  });
  await waitForText("1 of 1 rows has an error");
});

test("an edit outlives a new schema that still has its column", async (t) => {
  const { page, element, choose, waitForText, submitForm } = await open(t);
  await choose(csv(row(1, "free")));
  await page.getByLabel("Price on line 2").fill("3");
  await page.keyboard.press("Enter");
  await waitForText("1 row is ready");
  await element.evaluate((control, schema) => Object.assign(control, { schema }), {
    fields: schema.fields.slice(0, 3),
    fieldsMatch: "subset",
  });
  await waitForText("1 row is ready");
  assert.equal(await submitForm(), "sku,kind,price\r\nA1,lamp,3\r\n");
});

test("a schema that can't be fetched is reported, and no file passes without it", async (t) => {
  const { choose, waitForText, isValid } = await open(t, "", 'schema="/gone.json"');
  await waitForText("The list of expected columns could not be loaded.");
  await choose(csv(row(1)));
  await waitForText("The file could not be checked");
  assert.equal(await isValid(), false);
});

test("it can be moved, or taken out and put back, during a check", async (t) => {
  const { element, waitForText, submitForm } = await open(t);
  await element.evaluate(
    async (control, text) => {
      const { parentNode } = control;
      control.source = text;
      control.remove();
      await new Promise((resolve) => setTimeout(resolve));
      parentNode.append(control);
    },
    csv(row(1)),
  );
  await waitForText("1 row is ready");
  assert.equal(await submitForm(), outputCsv(row(1)));
});

test("it can be imported on a server", async () => {
  assert.equal(typeof (await import("csv-preflight/element")).CsvPreflight, "function");
  assert.equal(typeof document, "undefined");
});
