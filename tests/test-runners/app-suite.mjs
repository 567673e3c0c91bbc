// An app's unit tests, which run under each runner and DOM. `test` and `expect` are the runner's globals.

import {
  configure,
  convert,
  outputSchema,
  PreflightError,
  read,
  validate,
  validateRows,
} from "csv-preflight";
import "csv-preflight/element";
import { createLog } from "csv-preflight/log";
import { review } from "csv-preflight/review";

const schema = {
  fields: [
    { name: "sku", constraints: { pattern: "[A-Z]-\\d+" } },
    { name: "price", type: "number" },
  ],
};
const VALID_CSV = "sku,price\r\nA-1,2.50\r\n";
const INVALID_CSV = `${VALID_CSV}A-2,zwölf\r\n`;
const createFile = (text) => new File([text], "products.csv", { type: "text/csv" });

test("the verbs take the environment's File and return its Blob", async () => {
  const log = createLog();
  const { blob, rejected, report } = await convert(createFile(INVALID_CSV), {
    schema,
    onInvalid: "skip",
    log,
  });
  expect(blob).toBeInstanceOf(Blob);
  expect(await blob.text()).toBe(VALID_CSV);
  expect(await rejected.text()).toContain("zwölf");
  expect(await log.file().text()).toContain("zwölf");
  expect(report.counts).toStrictEqual({ records: 2, accepted: 1, rejected: 1, repaired: 0, skipped: 0 });
  await expect(convert(INVALID_CSV, { schema })).rejects.toBeInstanceOf(PreflightError);
  expect((await validateRows([{ sku: "A-1", price: 1 }], { schema: outputSchema(schema) })).valid).toBe(true);
  expect((await (await review(INVALID_CSV, { schema })).rows("errors").slice(0, 1))[0].line).toBe(3);
});

test("large files, hooks and modules that load on demand work", async () => {
  const { blob } = await convert(VALID_CSV + "A-2,1\r\n".repeat(200_000), { compress: "gzip" });
  let rowCount = 0;
  for await (const rows of read(blob, { schema, glob: "*.csv", checkRows() {} })) rowCount += rows.length;
  expect(rowCount).toBe(200_001);
  const jsonSchema = {
    properties: { sku: { type: "string" } },
    foreignKeys: [{ fields: "sku", reference: { resource: "known", fields: "sku" } }],
  };
  const report = await validate(INVALID_CSV, { schema: jsonSchema, references: { known: VALID_CSV } });
  expect(report.issueCounts).toEqual({ "foreign-key": 1 });
});

if (globalThis.document) {
  test("the app's assetsUrl is ignored", async () => {
    configure({ assetsUrl: "/csv-preflight/" });
    expect((await validate(VALID_CSV)).valid).toBe(true);
  });

  test("the element renders, checks a file and reports its validity", async () => {
    document.body.innerHTML =
      '<form><label for="it">Products</label><csv-preflight id="it" required></csv-preflight></form>';
    const element = document.querySelector("csv-preflight");
    element.schema = schema;
    await element.updateComplete;
    expect([element.validity.valueMissing, element.form.localName, element.labels.length]).toEqual([
      true,
      "form",
      1,
    ]);

    async function chooseFile(text) {
      const checked = new Promise((resolve) =>
        element.addEventListener("preflight", resolve, { once: true }),
      );
      element.source = createFile(text);
      const { detail } = await checked;
      await element.updateComplete;
      return detail;
    }

    expect((await chooseFile(INVALID_CSV)).report.issues[0].line).toBe(3);
    expect([element.checkValidity(), element.file]).toEqual([false, null]);
    // The grid loads its rows after the check.
    while (!element.shadowRoot.querySelector("#grid")?.textContent.includes("zwölf")) {
      await new Promise((resolve) => setTimeout(resolve, 10));
    }
    expect(await (await chooseFile(VALID_CSV)).file.text()).toBe(VALID_CSV);
    expect([element.checkValidity(), element.validationMessage]).toEqual([true, ""]);
    element.disabled = true;
    expect(element.willValidate).toBe(false);
  });
}
