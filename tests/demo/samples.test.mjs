// The demo's samples, in its static build.

import assert from "node:assert/strict";
import { test } from "node:test";
import { auditAccessibility } from "../support/accessibility.mjs";
import { setUpDemo } from "./demo-page.mjs";

const openDemo = setUpDemo();

test("the initial page is accessible, and ships the licences of its libraries", async (t) => {
  const { page } = await openDemo(t);
  await auditAccessibility(page, "demo");
  const notices = await page.evaluate(async () => (await fetch("THIRD-PARTY-NOTICES.txt")).text());
  assert.match(notices, /== d3-scale ==\n\nCopyright/);
});

test("broken quotes: repairs, errors, a profile and a download", async (t) => {
  const demo = await openDemo(t);
  await demo.getButton("Broken quotes").dblclick();
  await demo.waitForResult("7 of 24 rows rejected.");
  await demo.page.getByRole("img", { name: "Histogram of 12.00 to 1250.00" }).waitFor();
  await auditAccessibility(demo.page, "demo-broken");
  await demo.page.getByLabel("Leave out 7 rows").check();
  assert.match(
    String(await demo.downloadBytes()),
    /,"Measures 12""x36"" and comes in oak, ash, or birch"\r\n/,
  );
});

test("the European export asks one question", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("European export");
  await demo.waitForResult("1 open question.");
  await demo.page.getByRole("radio", { name: /^Day/ }).check();
  await demo.waitForResult("60 rows accepted");
  assert.match(
    String(await demo.downloadBytes()),
    /^N° commande,.*Montant \(€\)\r\n000417,Léa Crémieux,Genève,2026-02-03,2,382\.44\r\n/,
  );
});

test("the workbook asks for its sheet, and points at an error cell", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("Excel workbook");
  await demo.page.getByRole("radio", { name: /^Spring/ }).check();
  await demo.waitForResult(/1 of 12 rows rejected.*Cell D9 has the error "#N\/A"/s);
  await demo.page.getByRole("radio", { name: /^Autumn/ }).check();
  await demo.waitForResult("8 rows accepted");
  assert.match(String(await demo.downloadBytes()), /\r\nLM30113,Floor Lamp,Lighting,129.125,14,2026-09-07,/);
});

test("the archive is one table", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("Zip archive");
  await demo.waitForResult(/1 of 120 rows rejected.*repeats "BO1012" from line 13 of "?boston.csv/s);
});

test("a million rows are generated and checked", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("A million rows");
  await demo.waitForResult("of 1,000,000 rows rejected.");
  assert.match(await demo.page.locator("#figure-speed").innerText(), /^[\d,]+ MB\/s$/);
});

test("the user's own file replaces a sample's schema with an inferred one", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("Broken quotes");
  await demo.waitForResult("of 24 rows");
  await demo.chooseFile("name,age\nAda,36\nAlan,41\n");
  await demo.waitForResult("2 rows accepted");
  assert.deepEqual((await demo.readSchema()).fields, [
    { name: "name", type: "string" },
    { name: "age", type: "integer" },
  ]);
});
