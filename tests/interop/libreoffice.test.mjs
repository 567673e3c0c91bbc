// Files meant for people open in a spreadsheet with no formula evaluated.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { convert } from "csv-preflight";
import { findLibreOffice } from "../../scripts/lib/test-programs.mjs";
import { directory, formatQuotedTable, saveBlob } from "./files.mjs";

const TEXTS = [
  "=6*7",
  "+6*7",
  "-6*7",
  "@SUM(6,7)",
  " =6*7",
  "\t=6*7",
  "\n=6*7",
  "＝6*7",
  "a;=6*7",
  "a\t=6*7",
  'a",=6*7',
  "Zoë",
];
const source = formatQuotedTable([["=2*21", "amount"], ...TEXTS.map((text) => [text, "-1.5"])]);
const schema = (constraints) => ({
  fields: [{ name: "=2*21" }, { name: "amount", type: "number", constraints }],
});

const skipping = await convert(source, { schema: schema({ minimum: 0 }), onInvalid: "skip" });
const paths = [
  await saveBlob("machine.csv", (await convert(source, { schema: schema() })).blob),
  await saveBlob("people.csv", (await convert(source, { schema: schema(), format: "spreadsheet" })).blob),
  await saveBlob("rejected.csv", skipping.rejected),
];

// As the import dialog starts out: split at commas, semicolons and tabs. Also trim, and evaluate formulas.
const IMPORT = "CSV:44/59/9,34,76,1,,1033,false,true,false,false,true,0,true";
const profile = `-env:UserInstallation=${pathToFileURL(join(directory, "profile"))}`;
const conversion = ["--headless", `--infilter=${IMPORT}`, "--convert-to", "fods", "--outdir", directory];
execFileSync(findLibreOffice(), [profile, ...conversion, ...paths], { stdio: "pipe" });

const [machine, people, rejected] = paths.map((path) => readFileSync(path.replace(/csv$/, "fods"), "utf8"));
const count = (sheet, text) => sheet.split(text).length - 1;

test("LibreOffice does evaluate formulas in the format for machines", () => {
  assert.ok(count(machine, "table:formula=") >= 2);
});

test("the spreadsheet format keeps text as text, and numbers as numbers", () => {
  assert.equal(count(people, "table:formula="), 0);
  assert.equal(count(people, "6*7") + count(people, "SUM(6,7)") + count(people, "Zoë"), TEXTS.length);
  assert.equal(count(people, 'office:value="-1.5"'), TEXTS.length);
});

test("so does the file of rejected rows", () => {
  assert.equal(count(rejected, "table:formula="), 0);
  assert.equal(count(rejected, "</table:table-row>"), 1 + TEXTS.length);
});
