// Two imports from the first file to the server, as an app would set them up.

import assert from "node:assert/strict";
import { text as readText } from "node:stream/consumers";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { auditAccessibility } from "../support/accessibility.mjs";
import { createTextHandler, root } from "../support/server.mjs";
import { useSite } from "./site.mjs";

const CONTACTS_APP = `
  import { z } from "zod";
  z.config({ jitless: true });
  document.querySelector("csv-preflight").schema = z.object({
    firstName: z.string().meta({ title: "First name" }),
    lastName: z.string().meta({ title: "Last name" }),
    email: z.email().toLowerCase().refine((it) => !it.endsWith(".test"), "Use a real address.").meta({ title: "Email" }),
    status: z.enum(["lead", "active", "closed"]).meta({ title: "Status" }),
    source: z.string().default("import").meta({ title: "Source" }),
    phone: z.string().optional().meta({ title: "Phone" }),
  });`;

const uploadedRows = [];
const open = useSite({
  "/contacts.js": createTextHandler(
    buildSync({ stdin: { contents: CONTACTS_APP, resolveDir: root }, bundle: true, write: false })
      .outputFiles[0].text,
    "text/javascript",
  ),
  "/rows": async (request, response) => {
    uploadedRows.push(...(await readText(request)).match(/.+/g).map((line) => JSON.parse(line).values));
    response.writeHead(200, { "content-type": "application/json" }).end('{"failed":[]}');
  },
});

test("contacts, with only a Zod schema", async (t) => {
  const user = await open(t, "required", "");
  const { page, element, choose, click, waitForText, waitForCursor, selectSource, getFormula } = user;
  const loadApp = () => page.addScriptTag({ url: "/contacts.js" });
  await loadApp();
  await waitForText("6 expected columns");
  await auditAccessibility(page, "contacts-empty");

  const header = "Full Name;E-Mail;Status;Owner\n";
  const content = `${header}Ada Lovelace;Ada@Example.com;Active ;Kim\nAlan Turing;alan@mail.test;Aktiv;Kim\nNoor van Dijk;noor@example.com;Aktiv;Lee\n`;
  await choose(content, "contacts.csv");
  await waitForText("The columns need to be confirmed");
  await auditAccessibility(page, "contacts-matching");
  await selectSource("First name", "Split a column…");
  await getFormula("First name").getByLabel("Column to split").selectOption("Full Name");
  await selectSource("Last name", "Split a column…");
  await waitForText("Noor van Dijk → van Dijk");
  await click("Confirm columns");

  await page.getByLabel("Aktiv (2 rows)").selectOption("active");
  await auditAccessibility(page, "contacts-values");
  await click("Confirm values");
  await waitForText("Use a real address.");
  await waitForCursor("Email on line 3");
  await user.enterText("Alan@Example.com");
  await waitForText("3 rows are ready");
  await auditAccessibility(page, "contacts-ready");
  const formUrl = page.url();
  const replayed = await element.evaluate(async ({ source, report }) => {
    const { convert } = await import("/dist/browser/index.js");
    return (await convert(source, report.settings)).blob.text();
  });
  const expected = [
    "firstName,lastName,email,status,source,phone",
    "Ada,Lovelace,ada@example.com,active,import,",
    "Alan,Turing,alan@example.com,active,import,",
    "Noor,van Dijk,noor@example.com,active,import,",
    "",
  ].join("\r\n");
  assert.equal(await user.submitForm(), expected);
  assert.equal(replayed, expected);

  await page.goto(formUrl);
  await loadApp();
  await choose(`${header}Grace Hopper;grace@example.com;Aktiv;Lee\n`, "april.csv");
  await waitForText("Columns matched as last time · Values matched as last time");
  assert.match(await user.submitForm(), /\r\nGrace,Hopper,grace@example.com,active,import,\r\n$/);
});

const STATEMENT = `Account statement;;;
;;;
Date;Text;Debit;Credit
30.03.2026;Salary;;2.450,00
30.03.2026;Refund less fee;0,10;0,30
31.03.2026;Rent;95O,00;
31.03.2026;Car;12.000,00;
`;
const BOOKING_FIELDS = [
  { name: "date", title: "Date", type: "date", constraints: { required: true } },
  { name: "text", title: "Text" },
];
const AMOUNT = {
  name: "amount",
  title: "Amount",
  type: "number",
  constraints: { required: true },
  warnings: { minimum: -10_000 },
};

async function correctRent({ page, cell, enterText, waitForCursor, waitForText }) {
  await waitForCursor("Debit on line 6");
  await enterText("950,00");
  await waitForText("4 rows are ready · 1 with a warning");
  await page.locator("#tab-all").click();
  for (const amount of ["2450.00", "0.20", "-950.00", "-12000.00"]) await cell(amount).waitFor();
}

test("a bank statement, whose debit and credit columns the user combines and uploads", async (t) => {
  const user = await open(t, 'upload="/rows"', "");
  const { page, click, waitForText, selectSource, getFormula } = user;
  await user.setProperties({
    schema: { fields: [...BOOKING_FIELDS, AMOUNT, { name: "account", title: "Account" }] },
  });
  await user.choose(STATEMENT, "statement.csv");
  await selectSource("Amount", "Combine columns…");
  await getFormula("Amount").getByLabel("Column 1").selectOption("Credit");
  await getFormula("Amount").getByLabel("Minus column 2").selectOption("Debit");
  await waitForText("0.30 − 0.10 → 0.20");
  await selectSource("Account", "One value for all rows…");
  await page.getByLabel("Value for all rows").fill("Giro");
  await auditAccessibility(page, "bank-matching");
  await click("Confirm columns");
  await correctRent(user);
  await auditAccessibility(page, "bank-ready");
  await click("Upload 4 rows");
  await waitForText("4 rows were uploaded.");
  assert.deepEqual(uploadedRows, [
    { date: "2026-03-30", text: "Salary", amount: 2450, account: "Giro" },
    { date: "2026-03-30", text: "Refund less fee", amount: 0.2, account: "Giro" },
    { date: "2026-03-31", text: "Rent", amount: -950, account: "Giro" },
    { date: "2026-03-31", text: "Car", amount: -12_000, account: "Giro" },
  ]);
});

test("a bank statement, whose amount the app's schema derives", async (t) => {
  const user = await open(t, "", "");
  const operands = ["Debit", "Credit"].map((title) => ({
    name: title.toLowerCase(),
    title,
    type: "number",
    output: false,
  }));
  const amount = { ...AMOUNT, derive: { subtract: ["credit", "debit"] } };
  await user.setProperties({ schema: { fields: [...BOOKING_FIELDS, ...operands, amount] } });
  await user.waitForText("4 expected columns");
  assert.equal((await user.download("Download template")).text, "\ufeffDate,Text,Debit,Credit\r\n");
  await user.choose(STATEMENT, "statement.csv");
  await correctRent(user);
  await user.cell("0.20").click();
  await user.click('Edit "Debit"');
  await user.enterText("0,05");
  await user.cell("0.25").waitFor();
  assert.match(
    await user.submitForm(),
    /^date,text,amount\r\n2026-03-30,Salary,2450.00\r\n.*,0\.25\r\n.*,-950\.00\r\n/,
  );
});
