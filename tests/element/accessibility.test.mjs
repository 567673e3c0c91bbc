// axe finds nothing in any state.

import { test } from "node:test";
import { auditAccessibility } from "../support/accessibility.mjs";
import { createTextHandler } from "../support/server.mjs";
import { csv, row, rows, useSite } from "./site.mjs";

const open = useSite({
  "/rows": (_, response) => response.writeHead(403).end(),
  "/refuse": createTextHandler('{"failed":[{"row":1,"message":"No such product."}]}', "application/json"),
});

const invalidCsv = csv(
  ...rows(40, (number) => row(number, number % 3 ? "9.5" : "free")),
  "A1,chair,-2,never,",
  "A42 lamp",
);

/** Each state's attributes, file, the text to wait for, and an optional next step. */
const STATES = {
  empty: ["", undefined, "5 expected columns"],
  disabled: ["disabled", undefined, "5 expected columns"],
  pasting: ["", undefined, "5 expected columns", ({ click }) => click("Paste cells")],
  working: [
    "",
    undefined,
    "5 expected columns",
    async ({ element, choose, waitForText }) => {
      await element.evaluate((control) =>
        Object.assign(control, { options: { checkRows: () => new Promise(() => {}) } }),
      );
      await choose(invalidCsv);
      await waitForText("Checking the file");
    },
  ],
  ready: ["", csv(...rows(3)), "3 rows are ready"],
  failed: ["", "", "could not be checked"],
  question: ["", csv("A1,lamp,1,01/02/2026,"), "One question"],
  matching: ["", "Article,kind,prices,added,notes,Owner\nA1,lamp,9.5,2026-03-31,new,Ada\n", "Suggested"],
  format: [
    "",
    `Stock list, March\n\n${csv(...rows(9))}`,
    "9 rows are ready",
    ({ click, waitForText }) => click("Change format").then(() => waitForText(row(1))),
  ],
  repaired: ["", csv(...rows(3), "A4,lamp,1,2026-03-31,Small, bright, and light"), "Line 5 was repaired"],
  readings: ["", "sku,notes,kind,price,added\nred,green,blue,lamp,1,2026-03-31\n", "Read as"],
  errors: ['invalid-rows="skip"', invalidCsv, "expects a number"],
  editing: ["", invalidCsv, "expects a number", ({ page }) => page.locator("#value").fill("0")],
  german: ['lang="de" invalid-rows="skip"', invalidCsv, "Erwartet wird eine Zahl"],
  uploading: [
    'upload="/rows"',
    csv(row(1)),
    "1 row is ready",
    ({ click, waitForText }) => click("Upload 1 row").then(() => waitForText("Stopped after")),
  ],
  removed: [
    'lang="de"',
    invalidCsv,
    "Erwartet wird eine Zahl",
    async ({ page, click, waitForText }) => {
      await click("Zeile entfernen");
      await page.locator(".removed-rows summary").click();
      await waitForText("von 41 Zeilen");
    },
  ],
  refused: [
    'upload="/refuse"',
    csv(...rows(2)),
    "2 rows are ready",
    ({ click, waitForText }) => click("Upload 2 rows").then(() => waitForText("No such product.")),
  ],
  resuming: [
    'upload="/rows"',
    csv(row(1)),
    "1 row is ready",
    async ({ page, click, waitForText }) => {
      await click("Upload 1 row");
      await waitForText("Stopped after");
      await page.reload();
      await waitForText("The upload of products.csv");
    },
  ],
};

for (const [name, [attributes, file, expectedText, nextStep]] of Object.entries(STATES)) {
  test(name, async (t) => {
    const user = await open(t, attributes);
    if (file !== undefined) await user.choose(file);
    await user.waitForText(expectedText);
    await nextStep?.(user);
    await auditAccessibility(user.page, name);
  });
}
