// IndexedDB and Web Locks differ between engines, so each runs one end-to-end test.

import assert from "node:assert/strict";
import { text } from "node:stream/consumers";
import { test } from "node:test";
import { BROWSERS, openPage } from "../support/browsers.mjs";
import { createResponder, loadPage, range, serveSite } from "./site.mjs";

for (const browser of BROWSERS) {
  test(`${browser} stages, stops, resumes after a reload, and restarts`, async (t) => {
    const responders = [
      createResponder(200, { failed: [{ row: 2, message: "No." }] }),
      createResponder(503),
      createResponder(302, "", { Location: "/" }),
    ];
    const batches = new Map();
    const site = await serveSite(async (request, response) => {
      const rows = (await text(request)).match(/(?<=^\{"row":)\d+/gm).map(Number);
      batches.set(request.headers["idempotency-key"], rows);
      (responders.shift() ?? createResponder(200))(response);
    });
    t.after(site.close);
    const page = await openPage(browser);
    t.after(page.close);

    await loadPage(page, site.url);
    const stopped = await page.evaluate(async () => {
      const job = await stage(createPeopleFile(20_000));
      return (await captureError(job.upload({ url: "/imports", batchRows: 6000, retryDelay: 1 }))).code;
    });
    assert.equal(stopped, "no-verdict");

    await loadPage(page, site.url);
    const result = await page.evaluate(async () => {
      const [job] = await listImports();
      const counts = await job.upload({ batchRows: 5000 });
      const failed = await (await job.failedRows()).text();
      const again = await stage(createPeopleFile(20_000));
      const restarted = [again.done, (await again.restart()).counts.pending];
      await again.remove();
      return [counts.processed, failed.split("\r\n")[1], restarted, (await readAllStores()).values];
    });
    assert.deepEqual(result, [19_999, "3,No.,2,Person 2", [true, 20_000], []]);
    assert.deepEqual([...batches.values()].flat(), range(1, 20_000));
  });
}
