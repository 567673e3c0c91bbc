// The workbooks that the element offers: the rejected rows, and a template.

import assert from "node:assert/strict";
import { test } from "node:test";
import { readFirstSheet } from "../interop/spreadsheets.mjs";
import { csv, row, useSite } from "./site.mjs";

const open = useSite();

test("the rejected rows are a workbook with German reasons, whose writer is fetched on the click", async (t) => {
  const { page, choose, waitForText, downloadFile } = await open(t, 'lang="de"');
  const requests = [];
  page.context().on("request", (request) => requests.push(request.url()));
  const hasFetchedWriter = () => requests.some((url) => url.includes("writer"));
  await choose(csv(row(1), row(2, "=1+1"), "A3 lamp"));
  await waitForText("2 von 3 Zeilen");
  assert.equal(hasFetchedWriter(), false);

  const file = await downloadFile("Fehlerhafte Zeilen herunterladen");
  assert.equal(hasFetchedWriter(), true);
  assert.equal(file.name, "products-abgelehnt.xlsx");
  const { rows, notes } = await readFirstSheet(file);
  assert.deepEqual(rows, [
    ["Zeile", "Grund", "sku", "kind", "price", "added", "notes"],
    [3, notes.E2, "A2", "lamp", "=1+1", { temporal: "2026-03-31T00:00:00" }, "new"],
    [4, notes.C3, "A3 lamp", null, null, null, null],
  ]);
  assert.match(notes.E2, /^In Zeile 3 steht „=1\+1“/);
  assert.match(notes.C3, /^Zeile 4 hat nur 1 von 5 Zellen/);
});

test("the rejected rows are CSV if the writer cannot be fetched", async (t) => {
  const { page, choose, waitForText, download } = await open(t);
  await page.context().route("**/xlsx-writer.wasm", (route) => route.abort());
  await choose(csv(row(1), row(2, "free")));
  await waitForText("1 of 2 rows");
  const { name, text } = await download("Download row with errors");
  assert.equal(name, "products-rejected.csv");
  assert.match(text, /A2,lamp,free/);
});

for (const [lang, label, expectedName] of [
  ["en", "Excel template", "template.xlsx"],
  ["de", "Excel-Vorlage", "vorlage.xlsx"],
]) {
  test(`a workbook template is offered beside the CSV one (${lang})`, async (t) => {
    const { downloadFile } = await open(t, `lang="${lang}"`);
    const file = await downloadFile(label);
    assert.equal(file.name.toLowerCase(), expectedName);
    const { rows, validations } = await readFirstSheet(file);
    assert.deepEqual(rows[0], ["SKU", "Kind", "Price", "Added", "Notes"]);
    assert.deepEqual(validations["B2:B1048576"], ["list", '"lamp,desk"', null]);
  });
}
