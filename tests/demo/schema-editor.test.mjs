// Changing the schema or a setting loses no work, and shows its result.

import assert from "node:assert/strict";
import { test } from "node:test";
import { auditAccessibility } from "../support/accessibility.mjs";
import { setUpDemo } from "./demo-page.mjs";

const openDemo = setUpDemo();

const PEOPLE = "name,age\nAda,36\nAlan,41\n";
const AMBIGUOUS_DATES = "name,due\nAda,01/02/2026\nAlan,03/04/2026\n";

async function openWithMaximumAge(t, contextOptions) {
  const demo = await openDemo(t, contextOptions);
  await demo.chooseFile(PEOPLE);
  await demo.waitForResult("2 rows accepted");
  await demo.editSchema(({ fields }) => Object.assign(fields[1], { constraints: { maximum: 40 } }));
  await demo.waitForResult("1 of 2 rows rejected.");
  return demo;
}

test("a type change keeps what applies to the new type, and restores the rest on the way back", async (t) => {
  const demo = await openWithMaximumAge(t);
  const properties = { name: "age", description: "Years", missingValues: ["-"] };
  const constraints = { required: true, maximum: 40 };
  await demo.editSchema(({ fields }) => Object.assign(fields[1], { ...properties, constraints }));
  const readField = async () => (await demo.readSchema()).fields[1];

  await demo.selectType("age", "number");
  assert.deepEqual(await readField(), { ...properties, type: "number", constraints });
  await demo.waitForResult("1 of 2 rows rejected.");

  await demo.selectType("age", "string");
  assert.deepEqual(await readField(), { ...properties, type: "string", constraints: { required: true } });
  await demo.waitForResult(/2 rows accepted.*"maximum"/s);

  await demo.selectType("age", "boolean");
  await demo.selectType("age", "integer");
  assert.deepEqual(await readField(), { ...properties, type: "integer", constraints });
  await demo.waitForResult("1 of 2 rows rejected.");
});

test("a type that rejects every row leaves the cards filled", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("Broken quotes");
  await demo.waitForResult("7 of 24");
  const originalSchema = await demo.readSchema();
  await demo.selectType("SKU", "date");
  await demo.waitForResult("24 of 24 rows rejected.");
  await demo.getCard("SKU").getByText("LM20417").waitFor();
  await demo.getCard("Notes").getByText("Ships flat").waitFor();
  await demo.clickButton("Undo schema change");
  await demo.waitForResult("7 of 24");
  assert.deepEqual(await demo.readSchema(), originalSchema);
  await demo.clickButton("Redo schema change");
  await demo.waitForResult("24 of 24");
});

test("an invalid schema is reported, and the last valid one and its cards stay", async (t) => {
  const demo = await openWithMaximumAge(t);
  const validSchema = await demo.readSchema();
  const cases = [
    ['{ "fields": [', "not valid JSON"],
    ['{ "fields": [{ "name": "age", "type": "intger" }] }', "intger"],
    ['"/schema.json"', "must be a Table Schema"],
    ["null", "must be a Table Schema"],
  ];
  for (const [text, expectedMessage] of cases) {
    await demo.editor.fill(text);
    await demo.waitForResult(expectedMessage);
    assert.equal(await demo.editor.inputValue(), text);
    assert.deepEqual(JSON.parse(await demo.downloadBytes("download-schema")), validSchema);
    await demo.getCard("age").getByRole("img", { name: "Histogram of 36" }).waitFor();
  }
  await demo.page.getByLabel("Type of age").selectOption("string");
  await demo.waitForResult("The type was not changed.");
  assert.equal(await demo.editor.inputValue(), "null");
  assert.equal(await demo.page.getByLabel("Type of age").inputValue(), "integer");
});

test("a schema that matches no column keeps the previous cards", async (t) => {
  const demo = await openWithMaximumAge(t);
  await demo.getCard("age").getByRole("img", { name: "Histogram of 36", exact: true }).waitFor();
  await demo.editSchema(({ fields }) => Object.assign(fields[1], { name: "height" }));
  await demo.page.getByText("These cards are from the previous check.").waitFor();
  assert.equal(await demo.getCard("age").getByRole("img").count(), 1);
});

test("an edited schema can be restored after samples, and after inferring again", async (t) => {
  const demo = await openWithMaximumAge(t);
  const editedText = await demo.editor.inputValue();
  await demo.clickButton("Broken quotes");
  await demo.waitForResult("of 24 rows");
  await demo.clickButton("European export");
  await demo.waitForResult("1 open question");
  await auditAccessibility(demo.page, "demo-restore");
  await demo.getButton("Restore my schema").click();
  assert.equal(await demo.editor.inputValue(), editedText);
  await demo.chooseFile(PEOPLE);
  await demo.waitForResult("1 of 2 rows rejected.");

  await demo.getButton("Infer again").dblclick();
  await demo.waitForResult("2 rows accepted");
  await demo.clickButton("Undo schema change");
  await demo.waitForResult("1 of 2 rows rejected.");
  assert.equal(await demo.editor.inputValue(), editedText);
});

test("text that is not yet a schema can be restored after a sample", async (t) => {
  const demo = await openDemo(t);
  await demo.editor.fill('{ "fields": [');
  await demo.clickButton("Broken quotes");
  await demo.waitForResult("7 of 24");
  await demo.clickButton("Restore my schema");
  assert.equal(await demo.editor.inputValue(), '{ "fields": [');
});

test("answers survive schema edits, but not another file", async (t) => {
  const demo = await openDemo(t);
  await demo.chooseFile(AMBIGUOUS_DATES);
  await demo.page.getByRole("radio", { name: /^Day/ }).check();
  await demo.waitForResult("2 rows accepted");
  const schemas = [
    { fields: [{ name: "name" }, { name: "due", type: "date" }] },
    { fields: [{ name: "due", type: "date" }, { name: "name" }] },
  ];
  const expectedOutputs = [
    "name,due\r\nAda,2026-02-01\r\nAlan,2026-04-03\r\n",
    "due,name\r\n2026-02-01,Ada\r\n2026-04-03,Alan\r\n",
  ];
  for (const [index, { fields }] of schemas.entries()) {
    await demo.editSchema((schema) => Object.assign(schema, { fields }));
    assert.equal(String(await demo.downloadBytes()), expectedOutputs[index]);
  }
  await demo.getCard("due").getByRole("img", { name: "Histogram of 2026-02-01 to 2026-04-03" }).waitFor();
  await demo.chooseFile(AMBIGUOUS_DATES);
  await demo.waitForResult("1 open question.");
});

test("an answer can still be changed after a schema edit", async (t) => {
  const demo = await openDemo(t);
  await demo.chooseFile(AMBIGUOUS_DATES);
  await demo.page.getByRole("radio", { name: /^Day/ }).check();
  await demo.waitForResult("2 rows accepted");
  await demo.editSchema(({ fields }) => fields.splice(1, 1, { name: "due", type: "date" }));
  // The question is either still in the element, or listed below it.
  const monthFirst = demo.page.getByRole("radio", { name: /^Month/ });
  await demo.waitForResult("2 rows accepted");
  if (await demo.getButton("Ask again").isVisible()) await demo.clickButton("Ask again");
  await monthFirst.check();
  assert.equal(String(await demo.downloadBytes()), "name,due\r\nAda,2026-01-02\r\nAlan,2026-03-04\r\n");
});

test("an answer about the delimiter survives a schema edit", async (t) => {
  const demo = await openDemo(t);
  await demo.chooseFile("name;city,country\nd;e,f\ng;h,i\n");
  await demo.page.getByRole("radio", { name: /^Semicolon/ }).check();
  await demo.waitForResult("2 rows accepted");
  await demo.editSchema(({ fields }) => fields.reverse());
  assert.equal(String(await demo.downloadBytes()), '"city,country",name\r\n"e,f",d\r\n"h,i",g\r\n');
});

test("a cell edit survives a mistyped field name", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("Broken quotes");
  await demo.editCell("on request", "5");
  await demo.waitForResult("6 of 24 rows rejected.");
  await demo.editSchema(({ fields }) => fields.splice(3, 1, { name: "weight" }));
  await demo.clickButton("Undo schema change");
  await demo.page.getByLabel("Leave out 6 rows").check();
  assert.match(String(await demo.downloadBytes()), /\nKN31008,Bread Knife,Kitchen,5,55,/);
});

test("column matches and cell edits survive a new field", async (t) => {
  const demo = await openDemo(t);
  await demo.editor.fill('{ "fields": [{ "name": "person" }, { "name": "age", "type": "integer" }] }');
  await demo.page.waitForFunction(() => document.querySelector("csv-preflight").schema);
  await demo.chooseFile("name,age,city,spare\nAda,old,London,x\nAlan,41,Wilmslow,y\n");
  await demo.page.getByRole("combobox", { name: "person" }).selectOption("name");
  await demo.clickButton("Confirm columns");
  await demo.editCell("old", "36");
  await demo.waitForResult("2 rows accepted");
  await demo.editSchema(({ fields }) => fields.push({ name: "city" }));
  assert.equal(
    String(await demo.downloadBytes()),
    "person,age,city\r\nAda,36,London\r\nAlan,41,Wilmslow\r\n",
  );
});

test("a cell edit follows its column to an inferred schema with other names, and back", async (t) => {
  const demo = await openDemo(t);
  await demo.editor.fill('{ "fields": [{ "name": "name" }, { "name": "age", "type": "integer" }] }');
  await demo.page.waitForFunction(() => document.querySelector("csv-preflight").schema);
  await demo.chooseFile("Name,Age\nAda,old\nAlan,41\n");
  await demo.editCell("old", "36");
  await demo.waitForResult("2 rows accepted");
  await demo.clickButton("Infer again");
  assert.equal(String(await demo.downloadBytes()), "Name,Age\r\nAda,36\r\nAlan,41\r\n");
  await demo.clickButton("Undo schema change");
  assert.equal(String(await demo.downloadBytes()), "name,age\r\nAda,36\r\nAlan,41\r\n");
});

for (const viewport of [
  { width: 1280, height: 720 },
  { width: 360, height: 640 },
]) {
  test(`the result of a schema edit is in view at ${viewport.width} px`, async (t) => {
    const demo = await openWithMaximumAge(t, { viewport });
    async function assertResultInView(control) {
      await control.evaluate((element) => element.scrollIntoView({ block: "center" }));
      const isVisibleAtCenter = (element) => {
        const { x, y, width, height } = element.getBoundingClientRect();
        return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
      };
      assert.ok(await demo.resultBar.getByText("1 of 2 rows rejected.").evaluate(isVisibleAtCenter));
      assert.ok(await control.evaluate(isVisibleAtCenter));
    }
    await assertResultInView(demo.editor);
    await assertResultInView(demo.page.getByLabel("Type of age"));
  });
}

for (const [navigation, navigate] of Object.entries({
  Back: ({ page, otherPageUrl }) => page.goto(otherPageUrl).then(() => page.goBack()),
  "a reload": ({ page }) => page.reload(),
})) {
  test(`after ${navigation}, the settings and schema shown are those applied`, async (t) => {
    const demo = await openWithMaximumAge(t);
    const { page } = demo;
    const editedText = await demo.editor.inputValue();
    const settings = { format: "ndjson", invalidRows: "block", language: "de" };
    for (const [name, value] of Object.entries(settings)) await page.selectOption(`[name=${name}]`, value);
    await navigate(demo);

    for (const [name, value] of Object.entries(settings))
      assert.equal(await page.inputValue(`[name=${name}]`), value);
    assert.equal(await demo.editor.inputValue(), editedText);
    const applied = await page.locator("csv-preflight").evaluate((element) => ({
      format: element.options.format,
      invalidRows: element.getAttribute("invalid-rows"),
      language: element.lang,
      schema: element.schema,
    }));
    assert.deepEqual(applied, { ...settings, schema: JSON.parse(editedText) });
    await demo.chooseFile("name,age\nAda,36\n");
    assert.equal(String(await demo.downloadBytes()), '{"name":"Ada","age":36}\n');
  });
}

test("after Back, the editor does not show the schema of a sample that is gone", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("Broken quotes");
  await demo.waitForResult("of 24 rows");
  await demo.page.goto(demo.otherPageUrl);
  await demo.page.goBack();
  await demo.waitForResult("No file yet.");
  assert.equal(await demo.editor.inputValue(), "");
});
