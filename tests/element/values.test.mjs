// The panel for values that a field does not allow, warnings, and the questions about a column's values.

import assert from "node:assert/strict";
import { test } from "node:test";
import { auditAccessibility } from "../support/accessibility.mjs";
import { useSite } from "./site.mjs";

const openSite = useSite();

const STATUS = {
  name: "status",
  title: "Status",
  categories: [{ value: "active", label: "Active" }, { value: "closed" }],
};

const createFile = (texts, name = "status") =>
  `id,${name}\n${texts.map((text, index) => `${index + 1},${text}\n`).join("")}`;
const listValues = (output) =>
  output
    .split("\r\n")
    .slice(1, -1)
    .map((line) => line.slice(line.indexOf(",") + 1));

async function open(t, field, texts, attributes = "") {
  const user = await openSite(t, attributes, "");
  const load = async (field, texts) => {
    await user.setProperties({ schema: { fields: [{ name: "id" }, field] } });
    await user.choose(createFile(texts, field.name));
  };
  await load(field, texts);
  return { ...user, load, getSelect: (text) => user.page.getByRole("combobox", { name: text }) };
}

test("each unmatched value is listed with its count, and a suggestion applies only if it is chosen", async (t) => {
  const texts = ["Aktiv", "ACTIVE", " Aktiv ", "clsoed", "n/a", "Aktiv", "__proto__"];
  const { page, getSelect, click, button, waitForText, cell, submitForm } = await open(t, STATUS, texts);
  await waitForText("6 of 7 rows have errors");
  assert.equal(await button("Confirm values").isDisabled(), true);
  await auditAccessibility(page, "values");
  await getSelect("Aktiv (3 rows)").selectOption("Active");
  await waitForText("The values need to be confirmed");
  await click("Confirm values");
  await waitForText("3 of 7 rows have errors");
  assert.equal(await page.locator(".value-matches select:focus").count(), 1);

  await click('Did you mean "closed"?');
  await getSelect("n/a (1 row)").selectOption("Leave the cell empty");
  await getSelect("__proto__").selectOption("closed");
  await click("Confirm values");
  await waitForText("7 rows are ready");
  await page.locator("#tab-all").click();
  await cell("active").click();
  await waitForText('"Aktiv" is imported as "active".');
  assert.deepEqual(listValues(await submitForm()), [
    "active",
    "active",
    "active",
    "closed",
    "",
    "active",
    "closed",
  ]);
});

test("matched values are remembered, and can be changed and undone", async (t) => {
  const user = await open(t, STATUS, ["Aktiv"]);
  const { page, getSelect, click, waitForText, load } = user;
  await getSelect("Aktiv").selectOption("closed");
  await click("Confirm values");
  await waitForText("1 row is ready");

  await page.reload();
  await load(STATUS, ["Aktiv", "closed"]);
  await waitForText("Values matched as last time");
  await click("Match values");
  await getSelect("Aktiv").selectOption("Not matched");
  assert.equal(await user.isValid(), false);
  await click("Confirm values");
  await waitForText("1 of 2 rows has an error");
  await click("Undo");
  await waitForText("2 rows are ready");
  await click("Match values");
  await getSelect("Aktiv").selectOption("Active");
  await click("Confirm values");
  await waitForText("2 rows are ready");

  await page.reload();
  await load(STATUS, ["Aktiv"]);
  assert.deepEqual(listValues(await user.submitForm()), ["active"]);
});

test("a remembered value is dropped if the schema has changed its meaning", async (t) => {
  const { page, getSelect, click, waitForText, load, submitForm } = await open(t, STATUS, ["paused", "Zu"]);
  await getSelect("paused").selectOption("Active");
  await getSelect("Zu").selectOption("closed");
  await click("Confirm values");
  await waitForText("2 rows are ready");
  await page.reload();
  await load({ name: "status", categories: ["active", "paused", "ended"] }, ["paused", "Zu"]);
  await getSelect("Zu").selectOption("ended");
  await click("Confirm values");
  assert.deepEqual(listValues(await submitForm()), ["paused", "ended"]);
});

test("the app's valueMap still applies, and a required field can't be left empty", async (t) => {
  const field = { name: "level", type: "integer", constraints: { enum: [1, 2], required: true } };
  const { setProperties, getSelect, click, waitForText, submitForm } = await open(t, field, ["low", "high"]);
  await setProperties({ options: { valueMap: { level: { low: 1 } } } });
  await waitForText("1 of 2 rows has an error");
  assert.deepEqual(await getSelect("high").locator("option").allInnerTexts(), ["Choose…", "1", "2"]);
  await getSelect("high").selectOption("2");
  await click("Confirm values");
  assert.deepEqual(listValues(await submitForm()), ["1", "2"]);
});

test("a selection for a value that is then corrected in the grid does not block the form", async (t) => {
  const { page, getSelect, submitForm } = await open(t, STATUS, ["Aktiv"]);
  await getSelect("Aktiv").selectOption("closed");
  await page.locator("#value").fill("active");
  await page.keyboard.press("Enter");
  assert.deepEqual(listValues(await submitForm()), ["active"]);
});

test("a list of several items is not offered one value in its place", async (t) => {
  const field = { name: "tags", type: "list", delimiter: "|", categories: ["red", "blue"] };
  const { page, getSelect } = await open(t, field, ["rot", "blue|rot"]);
  await getSelect("rot (1 row)").waitFor();
  assert.equal(await page.locator(".value-matches select").count(), 1);
});

test("many unmatched values are paginated, and one of many allowed values is typed", async (t) => {
  const field = {
    name: "code",
    constraints: { enum: Array.from({ length: 2000 }, (_, index) => `C${index}`) },
  };
  const texts = Array.from({ length: 12 }, (_, index) => `unknown ${index}`);
  const { page, click, button, waitForText } = await open(t, field, texts);
  await click("Show more values (2)");
  await page.getByLabel("unknown 11").fill("C2000");
  assert.equal(await button("Confirm values").isDisabled(), true);
  await page.getByLabel("unknown 11").fill("C1999");
  await click("Confirm values");
  await waitForText("11 of 12 rows have errors");
});

test("the panel is in German", async (t) => {
  const { page, getSelect, click, submitForm } = await open(t, STATUS, ["Aktiv", "clsoed"], 'lang="de"');
  await getSelect("Aktiv (1 Zeile)").selectOption("Active");
  await auditAccessibility(page, "values-german");
  await click("Meinten Sie „closed“?");
  await click("Werte bestätigen");
  assert.deepEqual(listValues(await submitForm()), ["active", "closed"]);
});

const SEATS = { name: "seats", type: "integer", warnings: { maximum: 100 } };

test("warnings have their own tab and colour, follow edits, and block nothing", async (t) => {
  const user = await open(t, SEATS, ["5", "500", "many", "7"]);
  const { page, element, cell, waitForText, waitForCursor, enterText } = user;
  await element.evaluate((control) => {
    const warning = { column: "id", severity: "warning", message: "Already a customer." };
    control.options = {
      checkRows: (rows) => rows.flatMap(({ id }, row) => (id === "4" ? { ...warning, row } : [])),
    };
  });
  await page.getByRole("button", { name: "Warnings 2" }).waitFor();
  await waitForCursor("seats on line 4");
  await enterText("300");
  await waitForText("4 rows are ready · 3 with warnings");
  assert.equal(await page.locator("#tab-warnings").getAttribute("aria-pressed"), "true");
  assert.deepEqual(await page.locator("[part~=warned]").allInnerTexts(), ["500", "300", "4"]);
  assert.equal(await page.locator("[aria-invalid], .panel.warnings").count(), 0);
  await auditAccessibility(page, "warnings");
  await cell("4").click();
  await waitForText("Warning: Line 5: Already a customer.");
  await cell("500").click();
  await enterText("50");
  await waitForText("2 with warnings");
  assert.deepEqual(listValues(await user.submitForm()), ["5", "50", "300", "7"]);
});

test("a file with only warnings opens on them, with the app's message in any language", async (t) => {
  const field = { ...SEATS, messages: { maximum: "So viele Plätze sind ungewöhnlich." } };
  const { waitForText, waitForCursor, isValid } = await open(t, field, ["5", "500"], 'lang="de"');
  await waitForCursor("seats in Zeile 3");
  await waitForText(/Warnung:.*So viele Plätze sind ungewöhnlich\./s);
  assert.equal(await isValid(), true);
});

for (const [code, field, texts, labels, expected] of [
  [
    "percentage",
    { name: "share", type: "number" },
    ["50%", "7%"],
    { en: /50% → 0\.5/, de: /50% → 0,5/ },
    ["0.5", "0.07"],
  ],
  [
    "date-serial",
    { name: "due", type: "date" },
    ["46387"],
    { en: /December 31, 2026/, de: /31\. Dezember 2026/ },
    ["2026-12-31"],
  ],
  [
    "placeholder",
    { name: "age", type: "integer" },
    ["n/a", "4"],
    { en: /no value/, de: /Der Wert fehlt/ },
    ["", "4"],
  ],
]) {
  for (const [lang, name] of Object.entries(labels)) {
    test(`the question ${code} is asked once for the column (${lang})`, async (t) => {
      const { page, submitForm } = await open(t, field, texts, `lang="${lang}"`);
      await page.getByRole("radio", { name }).waitFor();
      assert.match(await page.locator("#verdict").innerText(), /One question needs|Eine Frage ist offen/);
      assert.equal(await page.locator(".question").count(), 1);
      assert.doesNotMatch(await page.locator(".question").innerText(), /stays text|bleibt die Spalte Text/);
      if (lang === "de") await auditAccessibility(page, code);
      await page.getByRole("radio", { name }).check();
      assert.deepEqual(listValues(await submitForm()), expected);
    });
  }
}
