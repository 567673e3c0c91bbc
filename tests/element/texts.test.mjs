import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { en } from "csv-preflight/element";
import { de } from "csv-preflight/element/de";
import { root } from "../support/server.mjs";
import { csv, row, useSite } from "./site.mjs";

const open = useSite();

/** Every code that the engine declares, as `{ group, code, template }`. */
function listEngineCodes() {
  const directory = join(root, "src/core/report/codes");
  const source = readdirSync(directory)
    .map((name) => readFileSync(join(directory, name), "utf8"))
    .join("\n");
  return source
    .split("codes! { ")
    .slice(1)
    .flatMap((block) => {
      const group = block.slice(0, block.indexOf(":")).toLowerCase();
      const declared = block.matchAll(/^ +[A-Z0-9_]+ = "([\w-]+)", \w+,\s+"((?:[^"\\]|\\.)*)"/gm);
      return [...declared].map(([, code, template]) => ({ group, code, template }));
    });
}

const listPlaceholders = (text) => JSON.stringify(text).match(/(?<=\{)\w+(?=\})/g) ?? [];

test("German has a sentence for every code, with no detail that the engine lacks", () => {
  const codes = listEngineCodes();
  assert.ok(codes.length > 80);
  assert.deepEqual(
    codes.filter(({ group, code }) => !de[group][code]).map(({ code }) => code),
    [],
  );
  for (const { group, code } of codes) {
    const templates = codes.filter((other) => other.code === code).map(({ template }) => template);
    const known = ["line", "column", "value", ...listPlaceholders(templates)];
    assert.deepEqual(
      listPlaceholders(de[group][code]).filter((name) => !known.includes(name)),
      [],
      code,
    );
  }
});

test("English has a label for every repair, and German every text of the element", () => {
  assert.deepEqual(Object.keys(en.repairs).sort(), Object.keys(de.repairs).sort());
  for (const [key, text] of Object.entries(en.ui)) {
    assert.deepEqual(new Set(listPlaceholders(de.ui[key])), new Set(listPlaceholders(text)), key);
  }
});

test("the page's language chooses German, the engine's messages included", async (t) => {
  const { choose, waitForText } = await open(t, 'lang="de-AT"');
  await choose(csv(row(1), row(2, "-3")));
  await waitForText("1 von 2 Zeilen hat Fehler");
  await waitForText("In Zeile 3 steht „-3“ in Spalte „price“. Der Wert muss mindestens 0 sein.");
});

test("the download of rejected rows has German reasons, and guards against formulas", async (t) => {
  const { element, choose, waitForText, download } = await open(t, 'lang="de"');
  await element.evaluate((node) => Object.assign(node, { options: { rejectedFormat: "csv" } }));
  await choose(csv(row(1), row(2, "=1+1"), "A3 lamp"));
  await waitForText("2 von 3 Zeilen");
  const [header, second, third] = (await download(/herunterladen/)).text.split("\r\n");
  assert.equal(header, "\ufeffZeile,Grund,sku,kind,price,added,notes");
  assert.match(second, /^3,"?In Zeile 3 steht „=1\+1“.*,A2,lamp,"'=1\+1",2026-03-31,new$/);
  assert.match(third, /^4,"?Zeile 4 hat nur 1 von 5 Zellen.*,A3 lamp,,,,$/);
});

for (const [lang, expectedText] of [
  ["en", 'Line 2 has "x" in column "Unit cost"'],
  ["de", "In Zeile 2 steht „x“ in Spalte „Unit cost“"],
]) {
  test(`a sentence calls a column by its title (${lang})`, async (t) => {
    const schema = JSON.stringify({
      fields: [{ name: "id" }, { name: "uc", title: "Unit cost", type: "number" }],
    });
    const { choose, waitForText } = await open(t, `lang="${lang}"`, `schema='${schema}'`);
    await choose("id,Unit cost\n1,x\n2,3\n");
    await waitForText(expectedText);
  });
}

test("any one text can be replaced, and the rest stay", async (t) => {
  const { element, choose, waitForText } = await open(t);
  await element.evaluate((control) => {
    control.texts = {
      ui: { nextError: "Onward" },
      issues: { minimum: ({ value, limit }) => `${value} is below ${limit}` },
    };
  });
  await choose(csv(row(1), row(2, "-3")));
  for (const expectedText of ["Onward", "-3 is below 0", "1 of 2 rows has an error"])
    await waitForText(expectedText);
});

test("the examples in a German question are German", async (t) => {
  const { page, choose, waitForText } = await open(t, 'lang="de"');
  await choose(csv("A1,lamp,1.299,01/03/2026,").replaceAll(",", "\t").replace("1.299", "1,299"));
  await waitForText("2 Fragen sind offen");
  assert.deepEqual((await page.locator(".choice small").allInnerTexts()).sort(), [
    "01/03/2026 → 1. März 2026",
    "01/03/2026 → 3. Januar 2026",
    "1,299 → 1,299",
    "1,299 → 1299",
  ]);
});

for (const [lang, expected, retryLabel, ready] of [
  ["en", /^Something went wrong on this page\.[^(]*$/, "Try again", "1 row is ready"],
  ["de", /^Auf dieser Seite ist etwas schiefgegangen\.[^(]*$/, "Erneut versuchen", "1 Zeile ist bereit"],
]) {
  test(`a 503 for the engine is explained in the console, not to the visitor (${lang})`, async (t) => {
    const { page, element, choose, click, waitForText } = await open(t, `lang="${lang}"`);
    await page.context().route("**/*.wasm", (route) => route.fulfill({ status: 503 }));
    const logged = page.waitForEvent("console", (message) => message.text().includes("assetsUrl"));
    await choose(csv(row(1)));
    await logged;
    assert.match(await page.getByRole("alert").innerText(), expected);
    assert.match(await element.evaluate((control) => control.validationMessage), expected);
    await page.context().unrouteAll();
    await click(retryLabel);
    await waitForText(ready);
  });
}

test("a wrong option and an exception in the app's code are not shown to the visitor", async (t) => {
  const { page, element, setProperties, choose, waitForText } = await open(t);
  await setProperties({ options: { delimeter: ";" } });
  await choose(csv(row(1)));
  await waitForText("import settings don't work");
  assert.doesNotMatch(await page.getByRole("alert").innerText(), /delimeter/);
  await element.evaluate((control) => {
    control.options = { checkRows: () => globalThis.missing.call() };
  });
  await waitForText("Something went wrong on this page.");
});

for (const [lang, expected] of [
  ["en", "The file has more than 2 columns."],
  ["de", "Die Datei hat mehr als 2 Spalten."],
]) {
  test(`an exceeded limit is explained without advice for the developer (${lang})`, async (t) => {
    const { page, setProperties, choose, waitForText } = await open(t, `lang="${lang}"`);
    await setProperties({ options: { limits: { columns: 2 } } });
    await choose(csv(row(1)));
    await waitForText(expected);
    assert.doesNotMatch(await page.getByRole("alert").innerText(), /limits\./);
  });
}

for (const [lang, expected] of [
  [
    "en",
    ["The columns have no names", "First row: Ada │ Ulm", "Column names: Ada │ Ulm", "First row: Ben │ Jena"],
  ],
  [
    "de",
    [
      "Die Spalten haben keine Namen",
      "Erster Datensatz: Ada │ Ulm",
      "Spaltennamen: Ada │ Ulm",
      "Erster Datensatz: Ben │ Jena",
    ],
  ],
]) {
  test(`each choice of the header question shows the column names and the first row (${lang})`, async (t) => {
    const { page, choose, waitForText } = await open(
      t,
      `lang="${lang}"`,
      `schema='{"fields":[{"name":"name"},{"name":"city"}]}'`,
    );
    await choose("Ada,Ulm\nBen,Jena\nEva,Kiel\n");
    await waitForText(expected[0]);
    assert.deepEqual(await page.locator(".choice small").allInnerTexts(), expected);
  });
}
