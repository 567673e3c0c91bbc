// The files that LibreOffice saves as xlsx, xls and ods.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { convert, validate } from "csv-preflight";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { createRandom } from "../../bench/data/cells.mjs";
import { findLibreOffice } from "../../scripts/lib/test-programs.mjs";
import { createTemporaryDirectory } from "../support/packed.mjs";

const FORMATS = ["xlsx", "xls", "ods"];

const NAMES = ["Zoë", "東京", '"a, ""b"""', '"two\nlines"', "R&D <1>", "", "x".repeat(9000)];
const formatRow = (_, index) => {
  const [day, time] = new Date(Date.UTC(1999, 0, 1) + index * 987_654_000).toISOString().split(/[T.]/);
  const name = NAMES[index % (index < 20 ? 7 : 6)];
  return [4_915_123_456_000 + index, name, (index * 8 - 801) / 8, day, `${day}T${time}`, time, index % 3 > 0];
};
const CSV = `id,name,amount,day,moment,time,active\n${Array.from({ length: 300 }, formatRow).join("\n")}\n`;

const DATA_STYLES = {
  zip: '<number:number-style style:name="zip"><number:number number:decimal-places="0" number:min-integer-digits="5"/></number:number-style>',
  rounded:
    '<number:number-style style:name="rounded"><number:number number:decimal-places="1" number:min-integer-digits="1" number:grouping="true"/></number:number-style>',
  percent:
    '<number:percentage-style style:name="percent"><number:number number:decimal-places="0" number:min-integer-digits="1"/><number:text>%</number:text></number:percentage-style>',
  day: '<number:date-style style:name="day"><number:day/><number:text>.</number:text><number:month/><number:text>.</number:text><number:year/></number:date-style>',
  elapsed:
    '<number:time-style style:name="elapsed" number:truncate-on-overflow="false"><number:hours/><number:text>:</number:text><number:minutes number:style="long"/></number:time-style>',
};
const NAMESPACES = ["office", "table", "text", "style"]
  .map((name) => [name, name])
  .concat([["number", "datastyle"]]);

const createCell = (attributes, content = "") =>
  `<table:table-cell ${attributes}>${content}</table:table-cell>`;
const createText = (text, attributes = "") =>
  createCell(`office:value-type="string" ${attributes}`, `<text:p>${text}</text:p>`);
const createNumber = (value, style) =>
  createCell(`table:style-name="${style}" office:value-type="float" office:value="${value}"`);
const createFormula = (formula) => createCell(`table:formula="of:=${formula}"`);
const createRow = (cells, attributes = "") =>
  `<table:table-row ${attributes}>${cells.join("")}</table:table-row>`;
const COVERED = "<table:covered-table-cell/>";

function createFlatOds(settings) {
  const createDataRow = (zip, formula, attributes) => {
    const numbers = [
      [zip, "zip"],
      [1234.5678, "rounded"],
      [0.125, "percent"],
      [1.5208333333333333, "elapsed"],
    ];
    const day = createCell('table:style-name="day" office:value-type="date" office:date-value="2026-01-31"');
    return createRow([...numbers.map((it) => createNumber(...it)), day, createFormula(formula)], attributes);
  };
  const tall = (name) => createText(name, 'table:number-rows-spanned="2"');
  const rows = [
    createRow([createText("Stock", 'table:number-columns-spanned="3"'), COVERED, COVERED]),
    createRow([
      tall("zip"),
      createText("Price", 'table:number-columns-spanned="2"'),
      COVERED,
      ...["hours", "day", "sum"].map(tall),
    ]),
    createRow([COVERED, createText("net"), createText("tax"), COVERED, COVERED, COVERED]),
    createDataRow(1067, "0.1+0.2"),
    createDataRow(80331, "&quot;&quot;", 'table:visibility="collapse"'),
    createDataRow(1, "1/0"),
  ];
  const styles = Object.keys(DATA_STYLES).map(
    (name) => `<style:style style:name="${name}" style:family="table-cell" style:data-style-name="${name}"/>`,
  );
  return `<?xml version="1.0"?>
<office:document ${NAMESPACES.map(([prefix, name]) => `xmlns:${prefix}="urn:oasis:names:tc:opendocument:xmlns:${name}:1.0"`).join(" ")}
  xmlns:of="urn:oasis:names:tc:opendocument:xmlns:of:1.2" office:version="1.2" office:mimetype="application/vnd.oasis.opendocument.spreadsheet">
<office:automatic-styles>${Object.values(DATA_STYLES).join("")}${styles.join("")}
  <style:style style:name="hidden" style:family="table"><style:table-properties table:display="false"/></style:style>
</office:automatic-styles>
<office:body><office:spreadsheet>${settings}
  <table:table table:name="Übersicht"><table:table-column/><table:table-column table:visibility="collapse"/><table:table-column table:number-columns-repeated="4"/>${rows.join("")}</table:table>
  <table:table table:name="Lists" table:style-name="hidden"><table:table-column/>${createRow([createText("a")])}</table:table>
</office:spreadsheet></office:body></office:document>`;
}

const directory = createTemporaryDirectory({
  "table.csv": CSV,
  "typed1900.fods": createFlatOds(""),
  "typed1904.fods": createFlatOds(
    '<table:calculation-settings><table:null-date table:date-value="1904-01-01"/></table:calculation-settings>',
  ),
});
const profile = `-env:UserInstallation=${pathToFileURL(join(directory, "profile"))}`;
const runLibreOffice = (...args) =>
  execFileSync(findLibreOffice(), [profile, "--headless", ...args], { cwd: directory, stdio: "pipe" });
// Comma-separated UTF-8 in US English, with dates, times and booleans detected.
runLibreOffice("--infilter=CSV:44,34,76,1,,1033,false,true", "--convert-to", "fods", "table.csv");
for (const format of FORMATS)
  runLibreOffice("--convert-to", format, "table.fods", "typed1900.fods", "typed1904.fods");

const readSaved = (name) => readFileSync(join(directory, name));
const convertToText = async (source, options) => (await convert(source, options)).blob.text();

for (const format of FORMATS) {
  test(`a table saved as ${format} gives the rows and the schema of its CSV`, async () => {
    const [found, expected] = await Promise.all([convert(readSaved(`table.${format}`)), convert(CSV)]);
    assert.deepEqual(found.report.schema, expected.report.schema);
    assert.equal(await found.blob.text(), await expected.blob.text());
    assert.deepEqual([found.report.issues, found.report.questions], [[], []]);
  });

  test(`${format} keeps number formats, formulas, merged and hidden cells, in both date systems`, async () => {
    for (const name of ["typed1900", "typed1904"]) {
      const { blob, report } = await convert(readSaved(`${name}.${format}`), { onInvalid: "skip" });
      assert.deepEqual((await blob.text()).split("\r\n"), [
        "zip,Price net,Price tax,hours,day,sum",
        "01067,1234.5678,0.125,PT36H30M,2026-01-31,0.3",
        "80331,1234.5678,0.125,PT36H30M,2026-01-31,",
        "",
      ]);
      assert.deepEqual(
        report.issues.map(({ code, value, details }) => [code, value, details]),
        [
          ["hidden-cells", null, { ranges: "B:B, 5:5" }],
          ["cell-error", "#DIV/0!", { cell: "F6" }],
        ],
      );
      assert.deepEqual(report.sheets, [
        { name: "Übersicht", hidden: false },
        { name: "Lists", hidden: true },
      ]);
    }
  });

  test(`${format} that is cut short is an error`, async () => {
    const file = readSaved(`table.${format}`);
    for (const length of [300, file.length >> 1, file.length - 600])
      await assert.rejects(validate(file.subarray(0, length)), { code: "archive", message: /cut short/ });
  });
}

/** The saved ods file, with `edit` applied to the text of its sheets. */
function editOds(edit) {
  const parts = unzipSync(readSaved("typed1900.ods"));
  return zipSync({ ...parts, "content.xml": strToU8(edit(strFromU8(parts["content.xml"]))) }, { level: 1 });
}

test("the repeats of an ods file are free if they are empty, and limited otherwise", async () => {
  const appendRows = (cell) =>
    editOds((xml) =>
      xml.replace("</table:table>", `${createRow([cell], 'table:number-rows-repeated="1000000"')}$&`),
    );
  const repeated = 'table:number-columns-repeated="16000"';
  const options = { onInvalid: "skip" };
  assert.equal(
    await convertToText(appendRows(createCell(repeated)), options),
    await convertToText(readSaved("typed1900.ods"), options),
  );
  await assert.rejects(validate(appendRows(createText("a", repeated))), {
    code: "limit",
    details: { limit: "expansion", maximum: "500" },
  });
});

test("a formula of an ods file without a stored result is an error", async () => {
  const file = editOds((xml) =>
    xml.replace(/<table:table-cell[^>]*0\.1\+0\.2.*?<\/table:table-cell>/, createFormula("1+1")),
  );
  assert.equal((await validate(file)).issues.find(({ line }) => line === 4).value, "#UNCALCULATED");
});

test("a mutated xls or ods file gives a report or a clear error", async () => {
  const pickIndex = createRandom();
  const mutations = {
    xls() {
      const file = readSaved("typed1900.xls");
      for (let count = 0; count < 8; count++)
        file[8 + pickIndex(file.length - 8)] = [0, 0xff, pickIndex(256)][count % 3];
      return file;
    },
    ods: () =>
      editOds((xml) => {
        const start = xml.indexOf("<office:body") + pickIndex(xml.length - xml.indexOf("<office:body"));
        return (
          xml.slice(0, start) + ["", "9999999", "<", '"'][pickIndex(4)] + xml.slice(start + pickIndex(3) * 20)
        );
      }),
  };
  for (const [format, mutate] of Object.entries(mutations)) {
    for (let round = 0; round < 100; round++) {
      const { code = "report" } = await validate(mutate()).catch((error) => ({ code: `${error.code}` }));
      assert.ok(
        ["report", "archive", "limit", "empty", "not-csv"].includes(code),
        `${format} ${round}: ${code}`,
      );
    }
  }
});
