// No action discards the user's corrections.

import assert from "node:assert/strict";
import { test } from "node:test";
import { zipSync } from "fflate";
import { readFirstSheet } from "../interop/spreadsheets.mjs";
import { csv, HEADER, outputCsv, row, rows, useDiskFile, useSite } from "./site.mjs";

const open = useSite();

async function changeEncoding({ page, waitForText }, encoding) {
  await page.getByLabel("Encoding").selectOption(encoding);
  await waitForText(`· ${encoding}`);
  await page.getByRole("progressbar").waitFor({ state: "detached" });
}

for (const [name, content, expectedLine, key] of [
  ["a cell", csv("A1,lamp,free,never,new"), 'A1,lamp,"9,5",never,new'],
  ["a replacement", csv("A1,lamp,free,never,new"), 'A1,lamp,"9,5",never,new', "ControlOrMeta+Enter"],
  [
    "other columns",
    'notes;price;added;kind;sku\n"a;""b""";free;never;lamp;A1\n',
    '"a;""b""";9,5;never;lamp;A1',
  ],
  [
    "the second of two files",
    zipSync({
      "a.csv": Buffer.from(csv(row(2, "1"))),
      "b.csv": Buffer.from("price;sku;kind;added;notes\nfree;A1;lamp;never;\n"),
    }),
    "9,5;A1;lamp;never;",
  ],
]) {
  test(`"Edit line" includes an earlier edit: ${name}`, async (t) => {
    const { page, choose, click, waitForText, enterText, submitForm } = await open(t);
    await choose(content, typeof content === "string" ? "products.csv" : "both.zip");
    await waitForText("Price on line 2");
    await enterText("9,5", key);
    await click("Edit line");
    await page.locator("#value.code:not([readonly])").waitFor();
    assert.equal(await page.locator("#value").inputValue(), expectedLine);
    await enterText(expectedLine.replace("never", "2026-03-31"));
    await waitForText(/rows? (is|are) ready/);
    assert.match(await submitForm(), /\nA1,lamp,9\.5,2026-03-31,/);
  });
}

for (const [name, content, expectedLine] of [
  ["a drawn table", "| a | b |\n|---|---|\n| x | y |\n| p | q |\n", "| x | new |"],
  ["records wrapped in quotes", '"a,b"\n"x,y"\n"p,q"\n', "x,new"],
  ["empty outer cells", "a,b,c,d\n,x,y,\no,p,q,r\n", ",x,new,"],
]) {
  test(`"Edit line" puts an earlier edit in the right cell of ${name}`, async (t) => {
    const { page, setProperties, choose, click, cell, enterText } = await open(t, "", "");
    await setProperties({ options: { header: true } });
    await choose(content);
    await click("Show rows");
    await cell("y").click();
    await enterText("new");
    await click("Edit line");
    assert.equal(await page.locator("#value").inputValue(), expectedLine);
  });
}

test("another encoding keeps edits, replacements, retyped lines and removed rows", async (t) => {
  const user = await open(t, "", "");
  const { element, setProperties, choose, click, cell, waitForText, enterText, submitForm } = user;
  await setProperties({ options: { encoding: "windows-1252", inferTypes: false, header: true } });
  await choose("Größe,Ort\nS,Köln\nM,Köln\nL,Bonn\nXL,Fürth\n");
  await click("Show rows");
  await cell("S").click();
  await enterText("süß");
  await cell("KÃ¶ln").click();
  await enterText("Cologne", "ControlOrMeta+Enter");
  await cell("XL").click();
  await click("Edit line");
  await enterText("groß,FÃ¼rth");
  await cell("Bonn").click();
  await click("Remove row");
  await waitForText("3 rows are ready");
  await click("Change format");
  // Arrow keys in the select pass through encodings in which the file is unreadable.
  for (const encoding of ["UTF-16LE", "Windows-1251", "UTF-8"]) await changeEncoding(user, encoding);
  assert.deepEqual(await element.evaluate((control) => control.report.issues), []);
  assert.equal(await submitForm(), "Größe,Ort\r\nsüß,Cologne\r\nM,Cologne\r\ngroß,Fürth\r\n");
});

test("another encoding keeps the matching and the answers", async (t) => {
  const user = await open(t);
  const { page, setProperties, choose, click, waitForText, enterText, submitForm } = user;
  await setProperties({ options: { encoding: "windows-1252" } });
  await choose("Schlüssel,kind,price,added,notes\nA1,lamp,free,01/02/2026,süß\n");
  await page.getByLabel("SKU").selectOption("SchlÃ¼ssel");
  await click("Confirm columns");
  await page.getByRole("radio", { name: /^Day/ }).check();
  await waitForText("Price on line 2");
  await enterText("4");
  await click("Change format");
  await changeEncoding(user, "UTF-8");
  assert.equal(await submitForm(), outputCsv("A1,lamp,4,2026-02-01,süß"));
});

test("edits are suspended under another delimiter, and apply again afterwards", async (t) => {
  const { page, choose, click, cell, waitForText, enterText, submitForm } = await open(t, "", "");
  await choose("name,city\nAda,London\nBo,Paris\n");
  await click("Show rows");
  await cell("Ada").click();
  await enterText("Eve");
  await click("Change format");
  await page.getByLabel("Delimiter").selectOption(";");
  await waitForText("1 of your changes does not fit");
  await page.getByLabel("Delimiter").selectOption(",");
  await cell("Eve").waitFor();
  assert.equal(await submitForm(), "name,city\r\nEve,London\r\nBo,Paris\r\n");
});

test("another header line keeps an edit in its cell", async (t) => {
  const { page, setProperties, choose, click, cell, enterText, submitForm } = await open(t, "", "");
  await setProperties({ options: { header: 1 } });
  await choose("old,list\nname,city\nAda,London\n");
  await click("Show rows");
  await cell("London").click();
  await enterText("Paris");
  await click("Change format");
  await page.getByRole("radio", { name: "2 name,city" }).check();
  await page.getByRole("columnheader", { name: "city" }).waitFor();
  assert.equal(await submitForm(), "name,city\r\nAda,Paris\r\n");
});

test("an edit does not follow its field to another column", async (t) => {
  const { page, choose, click, cell, waitForText, enterText, submitForm } = await open(t);
  await choose(csv("new,lamp,9.5,2026-03-31,A1"));
  await click("Show rows");
  await cell("new").click();
  await enterText("B7");
  await click("Match columns");
  await page.getByLabel("SKU", { exact: true }).selectOption("notes");
  await page.getByLabel("Notes", { exact: true }).selectOption("sku");
  await click("Confirm columns");
  await waitForText("1 of your changes does not fit");
  assert.equal(await submitForm(), outputCsv(row(1)));
});

for (const removesFile of [false, true]) {
  test(`edits follow their rows when the file changes on disk (removed first: ${removesFile})`, async (t) => {
    const { chooseFromDisk, click, waitForText, waitForCursor, enterText, submitForm } = await open(t);
    const writeFile = useDiskFile(t);
    await chooseFromDisk(writeFile(csv(row(1, "free"), row(2, "x"), row(3, "y"), row(4, "z"))));
    await waitForCursor("Price on line 2");
    await enterText("1");
    await waitForCursor("Price on line 3");
    await click("Remove row");
    await waitForCursor("Price on line 4");
    await enterText("3");
    await waitForCursor("Price on line 5");
    const path = writeFile(csv(row(0), row(1, "free"), row(2, "x"), row(3, "33"), row(4, "z")));
    await enterText("4");
    await waitForText("Your changes are kept if you choose the file again.");
    if (removesFile) await click("Remove file");
    await chooseFromDisk(path);
    await waitForText("3 earlier changes were kept. 1 earlier change was not applied");
    assert.equal(await submitForm(), outputCsv(row(0), row(1, "1"), row(3, "33"), row(4, "4")));
  });
}

test("a removed duplicate that the new version lacks does not remove the identical row", async (t) => {
  const { chooseFromDisk, click, waitForText, waitForCursor, submitForm } = await open(t);
  const writeFile = useDiskFile(t);
  await chooseFromDisk(writeFile(csv(row(1), row(1), row(2))));
  await waitForCursor("SKU on line 3");
  await click("Remove row");
  await waitForText("2 rows are ready");
  await chooseFromDisk(writeFile(csv(row(2), row(1))));
  await waitForText("1 earlier change was not applied");
  assert.equal(await submitForm(), outputCsv(row(2), row(1)));
});

test("another file of the same name gets earlier edits only on request, and that can be undone", async (t) => {
  const { choose, click, waitForText, waitForCursor, enterText } = await open(t);
  await choose(csv(row(1, "free")));
  await waitForCursor("Price on line 2");
  await enterText("1");
  await choose(csv(row(0), row(1, "free")));
  await waitForText("1 of 2 rows has an error");
  await click("Apply to this file");
  await waitForText("2 rows are ready");
  await click("Undo");
  await waitForText("1 of 2 rows has an error");
});

test("a double click removes one row, which is listed and can be restored", async (t) => {
  const { page, choose, click, button, waitForText, waitForCursor, doubleClick, enterText, submitForm } =
    await open(t);
  await choose(csv(row(1, "x"), row(2, "y"), row(3, "z")));
  await waitForCursor("Price on line 2");
  await doubleClick(button("Remove row"), () => waitForCursor("Price on line 3"));
  await page.locator("#grid").focus();
  await page.keyboard.down("Shift");
  await page.keyboard.down("Delete");
  await waitForCursor("Price on line 4");
  // A second `down` is an auto-repeat.
  await page.keyboard.down("Delete");
  await page.keyboard.up("Shift");
  await waitForText("1 of 1 rows has an error · 2 rows removed");
  await enterText("9.5");
  await page.locator("summary", { hasText: "2 rows removed" }).click();
  assert.deepEqual(await page.locator(".removed-rows li > span").allInnerTexts(), [
    `Line 2 ${row(1, "x")}`,
    `Line 3 ${row(2, "y")}`,
  ]);
  await waitForText("1 row is ready");
  await button("Restore").last().click();
  await waitForText("1 of 2 rows has an error");
  await click("Next error");
  await waitForCursor("Price on line 3");
  await enterText("9.5");
  await waitForText("2 rows are ready · 1 row removed");
  assert.equal(await submitForm(), outputCsv(row(2), row(3)));
});

test("in a row with two errors, the cursor moves on from a fixed cell only", async (t) => {
  const { page, choose, waitForText, waitForCursor, enterText, submitForm } = await open(t);
  await choose(csv("A1,lamp,free,never,new"));
  await waitForCursor("Price on line 2");
  await enterText("-1");
  await waitForText("must be at least 0");
  await waitForCursor("Price on line 2");
  await page.keyboard.type("9.5\n2026-03-31\n");
  await waitForText("1 row is ready");
  assert.equal(await submitForm(), outputCsv(row(1)));
});

test("text in the editor withdraws the form value until it is saved or discarded", async (t) => {
  const { page, element, choose, click, cell, isValid } = await open(t);
  await choose(csv(row(1)));
  await click("Show rows");
  await cell("A1").click();
  await page.locator("#value").fill("B1");
  assert.deepEqual([await isValid(), await element.evaluate((control) => control.file)], [false, null]);
  await page.keyboard.press("Escape");
  assert.equal(await isValid(), true);
});

/** Each is clicked while the editor holds a fix for line 2, and then waits for the click's effect. */
const FIRST_CLICKS = {
  cell: [({ cell }) => cell("z"), ({ waitForCursor }) => waitForCursor("Price on line 4")],
  tab: [({ button }) => button("All 5"), ({ cell }) => cell("A4").waitFor()],
  "next error": [
    ({ button }) => button("Next error"),
    ({ waitForCursor }) => waitForCursor("Price on line 3"),
  ],
  link: [
    ({ button }) => button("Change format"),
    ({ waitForText }) => waitForText("Which line names the columns?"),
  ],
  consent: [
    ({ page }) => page.getByLabel("Leave out"),
    ({ waitForText }) => waitForText("3 rows are ready, 2 left out"),
  ],
  download: [
    ({ button }) => button("Download rows with errors"),
    async ({ page }) => {
      const stream = await (await page.waitForEvent("download")).createReadStream();
      const { rows } = await readFirstSheet(new Blob(await stream.toArray()));
      assert.deepEqual(rows.join().match(/A\d/g), ["A2", "A3"]);
    },
  ],
};

for (const [name, [locate, waitForEffect]] of Object.entries(FIRST_CLICKS)) {
  test(`the first click after typing takes effect: ${name}`, async (t) => {
    const user = await open(t, 'invalid-rows="skip"');
    const { page, choose, waitForCursor, waitForText } = user;
    await page.setViewportSize({ width: 360, height: 1000 });
    await choose([HEADER, row(1, "x"), row(2, "y"), row(3, "z"), ...rows(5).slice(3)].join("\n"));
    await waitForCursor("Price on line 2");
    await page.locator("#value").fill("1");
    await Promise.all([waitForEffect(user), locate(user).click({ delay: 100 })]);
    await waitForText(/2 of 5 rows|2 left out/);
  });
}

test("without a schema, an edited cell is checked at once under its column's inferred type", async (t) => {
  const { page, element, choose, click, cell, enterText } = await open(t, "", "");
  // Only the check of the whole file calls `checkRows`, so after an edit the grid shows the single-row result.
  await element.evaluate((control) => {
    control.options = { checkRows: () => (globalThis.isBlocked ? new Promise(() => {}) : undefined) };
  });
  await choose("name,count,due\nAda,11,31.01.2027\nBen,12,27.02.2027\nCy,13,30.03.2027\nDi,14,29.04.2027\n");
  await click("Show rows");
  await cell("Ada").waitFor();
  await page.evaluate(() => Object.assign(globalThis, { isBlocked: true }));
  for (const [original, value, expected] of [
    ["Ada", "Eve", null],
    ["12", "1.5", null],
    ["30.03.2027", "01.02.2027", null],
    ["14", "many", "true"],
  ]) {
    await cell(original).click();
    await enterText(value);
    await page.locator("[role=row]:not(.pending)", { hasText: value }).waitFor();
    assert.equal(
      await page.getByRole("gridcell", { name: value }).getAttribute("aria-invalid"),
      expected,
      value,
    );
  }
});
