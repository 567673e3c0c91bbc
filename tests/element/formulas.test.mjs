// The matcher's other options: split a column, combine several, one value for all rows, keep a column.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convert } from "csv-preflight";
import { zipSync } from "fflate";
import { auditAccessibility } from "../support/accessibility.mjs";
import { useSite } from "./site.mjs";

const openSite = useSite();

const SPLIT = "Split a column…";
const COMBINE = "Combine columns…";
const CONSTANT = "One value for all rows…";
const NAME_FIELDS = [
  { name: "first", title: "First" },
  { name: "last", title: "Last", constraints: { required: true } },
];

async function open(t, fields, content, { options, attributes = "" } = {}) {
  const user = await openSite(t, attributes, `schema='${JSON.stringify({ fields })}'`);
  if (options) await user.setProperties({ options });
  await user.choose(content);
  return user;
}

/** Returns the form's value, after checking that `report.settings` produces it from `content` too. */
async function submitAndReplay({ page, element, submitForm }, content) {
  await page.waitForFunction(() => document.querySelector("csv-preflight").file);
  const { blob } = await convert(content, await element.evaluate(({ report }) => report.settings));
  const submitted = await submitForm();
  assert.equal(await blob.text(), submitted);
  return submitted.split("\r\n").slice(0, -1);
}

async function splitNames({ selectSource, getFormula }, column) {
  await selectSource("First", SPLIT);
  await getFormula("First").getByLabel("Column to split").selectOption(column);
  await selectSource("Last", SPLIT);
}

test("a column is split into two fields, which is remembered and can be changed", async (t) => {
  const content = 'Name,Id\n"Lovelace, Ada",1\n"King, Mary Ann",2\n';
  const fields = [...NAME_FIELDS, { name: "id" }];
  const user = await open(t, fields, content);
  const { page, choose, click, waitForText, getFormula } = user;
  await splitNames(user, "Name");
  await waitForText("King, Mary Ann → Mary Ann");
  await auditAccessibility(page, "split");
  await click("Confirm columns");
  await waitForText("2 rows are ready");

  await page.reload();
  await choose(content);
  await waitForText("Columns matched as last time");
  await click("Match columns");
  await getFormula("First").getByLabel("Part to use").selectOption("The last");
  await getFormula("Last").getByLabel("Part to use").selectOption("All but the last");
  assert.equal(await user.isValid(), false);
  await click("Confirm columns");
  assert.deepEqual(await submitAndReplay(user, content), [
    "first,last,id",
    "Ada,Lovelace,1",
    "Mary Ann,King,2",
  ]);
});

test("a split column may also be a field, and may have a field's name", async (t) => {
  const content = "first,Code\nAda Lovelace,A|7\n";
  const fields = [...NAME_FIELDS, { name: "code" }, { name: "size", title: "Size", type: "integer" }];
  const user = await open(t, fields, content);
  await user.click(/^Show \d other/);
  await splitNames(user, "first");
  await user.selectSource("Size", SPLIT);
  const size = user.getFormula("Size");
  await size.getByLabel("Column to split").selectOption("Code");
  await size.getByLabel("Split at").selectOption("Other text…");
  assert.equal(await user.button("Confirm columns").isDisabled(), true);
  await size.getByLabel("Text between the parts").fill("|");
  await size.getByLabel("Part to use").selectOption("The last");
  await user.waitForText("A|7 → 7");
  await user.click("Confirm columns");
  assert.deepEqual(await submitAndReplay(user, content), ["first,last,code,size", "Ada,Lovelace,A|7,7"]);
});

test("an error in a derived cell is corrected in its source, and Undo returns to the matcher", async (t) => {
  const user = await open(t, NAME_FIELDS, "Name,Id\nAda Lovelace,1\nCher,2\n");
  const { page, click, waitForText, waitForCursor, enterText, cell } = user;
  await splitNames(user, "Name");
  await click("Confirm columns");
  await waitForText('"Last" is calculated from "Name".');
  await auditAccessibility(page, "derived");
  await page.keyboard.press("Enter");
  await waitForCursor("Name on line 3");
  await enterText("Cher Sarkisian");
  await waitForText("2 rows are ready");
  await cell("Sarkisian").waitFor();
  await click("Undo");
  await waitForText("1 of 2 rows has an error");
  await click("Undo");
  await waitForText("The columns need to be confirmed");
});

test("columns are joined, and the result is read by the field's type", async (t) => {
  const content = "Street,No,Floor,Day,Time\nElm St,5,,2026-03-31,14:30\nOak Ave,7,2nd,2026-04-01,08:00\n";
  const fields = [{ name: "address" }, { name: "due", type: "datetime" }];
  const user = await open(t, fields, content);
  for (const [field, columns] of [
    ["address", ["Street", "No", "Floor"]],
    ["due", ["Day", "Time"]],
  ]) {
    await user.selectSource(field, COMBINE);
    if (columns.length > 2)
      await user.getFormula(field).getByRole("button", { name: "Add a column" }).click();
    for (const [index, column] of columns.entries())
      await user
        .getFormula(field)
        .getByLabel(`Column ${index + 1}`)
        .selectOption(column);
  }
  await user.getFormula("address").getByLabel("Join with").selectOption("Hyphen");
  await user.waitForText("Oak Ave + 7 + 2nd → Oak Ave-7-2nd");
  await auditAccessibility(user.page, "combine");
  await user.click("Confirm columns");
  assert.deepEqual(await submitAndReplay(user, content), [
    "address,due",
    "Elm St-5,2026-03-31T14:30:00",
    "Oak Ave-7-2nd,2026-04-01T08:00:00",
  ]);
});

const CONSTANT_FIELDS = [
  { name: "id", constraints: { unique: true } },
  { name: "city" },
  { name: "rate", type: "number", constraints: { maximum: 100 } },
  { name: "due", type: "date" },
  { name: "plan", categories: [{ value: "pro", label: "Professional" }, { value: "free" }] },
  { name: "paid", type: "boolean" },
];

test("one value for all rows is checked as it is typed, and stays in view once it is remembered", async (t) => {
  const content = "id,city\n1,Ulm\n2,Jena\n";
  const user = await open(t, CONSTANT_FIELDS, content);
  const { page, selectSource, waitForText, button, click } = user;
  const getInput = (field) => user.getFormula(field).getByLabel("Value for all rows");
  for (const field of ["rate", "due", "plan", "paid"]) await selectSource(field, CONSTANT);
  await getInput("plan").selectOption("Professional");
  await getInput("paid").selectOption("Yes");
  await getInput("due").fill("31.03.2026");
  for (const [text, cause] of [
    ["many", "not a number"],
    ["250", "too large"],
  ]) {
    await getInput("rate").fill(text);
    await waitForText(`"${text}" can't be used: ${cause}.`);
    assert.equal(await button("Confirm columns").isDisabled(), true);
  }
  await auditAccessibility(page, "constant");
  await getInput("rate").fill("2,5");
  await click("Confirm columns");
  await waitForText("2 rows are ready");

  await page.reload();
  await user.choose(content);
  await waitForText('rate: "2,5" in all rows');
  assert.deepEqual(await submitAndReplay(user, content), [
    "id,city,rate,due,plan,paid",
    "1,Ulm,2.5,2026-03-31,pro,true",
    "2,Jena,2.5,2026-03-31,pro,true",
  ]);
});

test("one value replaces a column of the field's name, and a default from the option fields", async (t) => {
  const content = "id,city\n1,Ulm\n2,\n";
  const options = { fields: { city: { default: "Bonn" } } };
  const user = await open(t, CONSTANT_FIELDS.slice(0, 2), content, { options });
  await user.click("Match columns");
  assert.equal(await user.page.getByLabel("id", { exact: true }).getByText(CONSTANT).count(), 0);
  await user.selectSource("city", CONSTANT);
  await user.page.getByLabel("Value for all rows").fill("Kiel");
  await user.click("Confirm columns");
  assert.deepEqual(await submitAndReplay(user, content), ["id,city", "1,Kiel", "2,Kiel"]);
});

test("a remembered value that the schema no longer allows is asked for again, even if it is optional", async (t) => {
  const createFields = (plan) => [
    { name: "id" },
    { name: "city" },
    { name: "plan", categories: [plan, "free"], default: "free" },
  ];
  const user = await open(t, createFields("pro"), "id,city\n1,Ulm\n");
  const selectPlan = async (plan) => {
    await user.selectSource("plan", CONSTANT);
    await user.page.getByLabel("Value for all rows").selectOption(plan);
    await user.click("Confirm columns");
    await user.waitForText(`plan: "${plan}" in all rows`);
  };
  await user.click("Match columns");
  await user.waitForText('Every row gets "free"');
  await selectPlan("pro");
  await user.page.reload();
  await user.setProperties({ schema: { fields: createFields("team") } });
  await user.choose("id,city\n1,Ulm\n");
  await user.waitForText("The columns need to be confirmed");
  assert.equal(await user.isValid(), false);
  await selectPlan("team");
  assert.equal(await user.submitForm(), "id,city,plan\r\n1,Ulm,team\r\n");
});

test("a remembered split does not replace a derive that the app added later", async (t) => {
  const content = "Name,Id\nNoor van Dijk,1\n";
  const user = await open(t, [...NAME_FIELDS, { name: "id" }], content);
  await splitNames(user, "Name");
  await user.click("Confirm columns");
  await user.waitForText("1 row is ready");
  await user.page.reload();
  const fields = [NAME_FIELDS[0], { name: "last", derive: { coalesce: ["id"] } }, { name: "id" }];
  await user.setProperties({ schema: { fields } });
  await user.choose(content);
  assert.equal(await user.submitForm(), "first,last,id\r\nNoor,1,1\r\n");
});

test('under extraColumns: "keep", the user chooses the columns to keep', async (t) => {
  const content = "id,Owner,Secret\n1,Ada,x\n";
  const options = { extraColumns: "keep" };
  const user = await open(t, [{ name: "id" }], content, { options });
  await user.click("Match columns");
  await user.page.getByLabel('Keep "Secret"').uncheck();
  assert.equal(await user.isValid(), false);
  await auditAccessibility(user.page, "keep");
  await user.click("Confirm columns");
  await user.waitForText("1 row is ready");
  await user.page.reload();
  await user.setProperties({ options });
  await user.choose(content);
  assert.deepEqual(await submitAndReplay(user, content), ["id,Owner", "1,Ada"]);
});

test("the download of rejected rows has the operands and the constant, but no derived column", async (t) => {
  const options = { rejectedFormat: "csv" };
  const user = await open(t, [...NAME_FIELDS, { name: "team" }], "Name,Id\nAda Lovelace,1\nCher,2\n", {
    options,
  });
  await splitNames(user, "Name");
  await user.selectSource("team", CONSTANT);
  await user.page.getByLabel("Value for all rows").fill("North");
  await user.click("Confirm columns");
  const { text } = await user.download("Download row with errors");
  assert.match(text, /^\ufeffLine,Reason,Name,team\r\n3,.*,Cher,North\r\n$/);
});

test("a JSON Schema that allows other properties keeps a column after a matching", async (t) => {
  const user = await openSite(t, "", "");
  const schema = {
    type: "object",
    properties: { id: { type: "string" } },
    required: ["id"],
    additionalProperties: true,
  };
  await user.setProperties({ schema });
  await user.choose("Number,id_old,Secret\n1,2,x\n");
  await user.selectSource("id", "Number (1)");
  await user.page.getByLabel('Keep "Secret"').uncheck();
  await user.click("Confirm columns");
  assert.equal(await user.submitForm(), "id,id_old\r\n1,2\r\n");
});

test("by default no unexpected column can be kept", async (t) => {
  const { page, waitForText } = await open(t, [{ name: "id" }], "id,Owner\n1,Ada\n");
  await waitForText("will be left out");
  assert.equal(await page.getByRole("checkbox").count(), 0);
});

test("a split applies to all files with one header, and is not offered if the headers differ", async (t) => {
  const files = { "a.csv": "Name,Id\nAda Lovelace,1\n", "b.csv": "Name;Id\nAlan Turing;2\n" };
  const zip = (files) =>
    zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])));
  const user = await open(t, NAME_FIELDS, zip(files));
  await splitNames(user, "Name");
  await user.waitForText("Ada Lovelace → Lovelace");
  await user.click("Confirm columns");
  await user.waitForText("2 rows are ready");
  assert.equal(
    await user.element.evaluate(({ file }) => file.text()),
    "first,last\r\nAda,Lovelace\r\nAlan,Turing\r\n",
  );

  await user.choose(zip({ ...files, "c.csv": "first,last\nGrace,Hopper\n" }));
  await user.waitForText("The columns need to be confirmed");
  assert.equal(await user.page.getByText(SPLIT).count(), 0);
});

test("a column of a file without a header is split, and a part is matched to an allowed value", async (t) => {
  const content = "7,Ada/Aktiv\n8,Ben/closed\n";
  const fields = [{ name: "id" }, { name: "name" }, { name: "status", categories: ["active", "closed"] }];
  const user = await open(t, fields, content, { options: { header: false } });
  await user.click(/^Show \d other/);
  await user.selectSource("name", SPLIT);
  await user.getFormula("name").getByLabel("Column to split").selectOption({ index: 2 });
  await user.selectSource("status", SPLIT);
  await user.waitForText("Ada/Aktiv → Aktiv");
  await user.click("Confirm columns");
  await user.page.getByLabel("Aktiv (1 row)").selectOption("active");
  await user.click("Confirm values");
  assert.deepEqual(await submitAndReplay(user, content), ["id,name,status", "7,Ada,active", "8,Ben,closed"]);
});

test("ambiguous amounts and placeholders in subtracted columns are asked about", async (t) => {
  const content = "Id\tIn\tOut\n1\t1,250\tn/a\n2\t\t20\n";
  const user = await open(t, [{ name: "id" }, { name: "amount", type: "number" }], content);
  await user.selectSource("amount", COMBINE);
  await user.page.getByLabel("Column 1").selectOption("In");
  await user.page.getByLabel("Minus column 2").selectOption("Out");
  await user.click("Confirm columns");
  await user.page.getByRole("radio", { name: /1,250 → 1250/ }).check();
  await user.page.getByRole("radio", { name: /no value/ }).check();
  assert.deepEqual(await submitAndReplay(user, content), ["id,amount", "1,1250", "2,-20"]);
});

test("one value with two readings is refused, and one with three decimals keeps them", async (t) => {
  const content = "id,city\n1,Ulm\n";
  const rate = { name: "rate", type: "number", decimalChar: ",", groupChar: "." };
  const user = await open(
    t,
    [{ name: "id" }, { name: "city" }, rate, { name: "due", type: "date" }],
    content,
  );
  for (const [field, text] of Object.entries({ rate: "1,255", due: "01/02/2026" })) {
    await user.selectSource(field, CONSTANT);
    await user.getFormula(field).getByRole("textbox").fill(text);
  }
  await user.waitForText(/"01\/02\/2026" can't be used.*For example: 2026-03-31/s);
  await user.getFormula("due").getByRole("textbox").fill("2026-02-01");
  await user.button("Confirm columns").dblclick();
  assert.deepEqual(await submitAndReplay(user, content), ["id,city,rate,due", "1,Ulm,1.255,2026-02-01"]);
});

test("a split follows its column to another encoding", async (t) => {
  const user = await open(t, NAME_FIELDS, "Prénom,Id\nAda Lovelace,1\n");
  await splitNames(user, "Prénom");
  await user.click("Confirm columns");
  await user.click("Change format");
  await user.page.getByLabel("Encoding").selectOption("Windows-1252");
  assert.equal(await user.submitForm(), "first,last\r\nAda,Lovelace\r\n");
});

test("the matcher is in German, and works by keyboard", async (t) => {
  const user = await open(t, NAME_FIELDS, "Name,Id\nAda Lovelace,1\n", { attributes: 'lang="de"' });
  const { keyboard } = user.page;
  await user.page.getByRole("combobox", { name: "First" }).focus();
  for (const key of ["ArrowDown", "ArrowDown", "ArrowDown"]) await keyboard.press(key);
  await user.waitForText("Aufzuteilende Spalte");
  for (const key of ["Tab", "ArrowDown", "Tab", "Tab", "Tab", "ArrowDown", "ArrowDown", "ArrowDown"])
    await keyboard.press(key);
  await user.waitForText("Ada Lovelace → Lovelace");
  await auditAccessibility(user.page, "split-german");
  for (const key of ["Tab", "Tab", "Tab", "Tab", "Enter"]) await keyboard.press(key);
  await user.waitForText("1 Zeile ist bereit");
});
