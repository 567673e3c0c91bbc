import assert from "node:assert/strict";
import { join } from "node:path";
import axe from "axe-core";

const DISPLAY_MODES = [
  ["light", 1000],
  ["dark", 1000],
  ["light", 360],
];

/** Runs axe in light, dark and at 360 px. If SCREENSHOTS names a directory, a screenshot of each is saved there. */
export async function auditAccessibility(page, name) {
  await page.evaluate(axe.source);
  for (const [colorScheme, width] of DISPLAY_MODES) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    // The grid measures its new size in one frame and renders in the next.
    for (const _ of [1, 2]) await page.evaluate(() => new Promise(requestAnimationFrame));
    if (process.env.SCREENSHOTS) {
      await page.screenshot({
        path: join(process.env.SCREENSHOTS, `${name}-${colorScheme}-${width}.png`),
        fullPage: true,
      });
    }
    const { violations } = await page.evaluate(() => globalThis.axe.run());
    const messages = violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    );
    assert.deepEqual(messages, []);
    assert.ok(
      await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth),
      "The page is wider than the viewport.",
    );
  }
}
