// Users have jobs in format version 1, so this fixture must open for good. Never regenerate it.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { useSite } from "./site.mjs";

const open = useSite();
const fixture = JSON.parse(readFileSync(new URL("version-1.json", import.meta.url)));

/** Runs in the page, with no help from the package. */
function restoreDatabase({ version, stores }) {
  const revive = {
    ledgers: (it) => ({
      ...it,
      lineSteps: Float64Array.from(it.lineSteps),
      states: Uint8Array.from(it.states),
    }),
    values: (it) => new TextEncoder().encode(it),
  };
  const request = indexedDB.open("csv-preflight", version);
  request.onupgradeneeded = () => {
    for (const [name, records] of Object.entries(stores)) {
      const store = request.result.createObjectStore(name);
      for (const { key, value } of records) store.put(revive[name]?.(value) ?? value, key);
    }
  };
  return new Promise((resolve) => {
    request.onsuccess = () => resolve(request.result.close());
  });
}

test("a job stored in version 1 is found, recognised and finished", async (t) => {
  const { page, requests } = await open(t);
  const [{ value: stored }] = fixture.stores.jobs;
  await page.clock.setFixedTime(stored.updatedAt);
  await page.evaluate(restoreDatabase, fixture);
  const [rows, resumed, counts] = await page.evaluate(async () => {
    const [job] = await listImports({ scope: "anna" });
    const rows = (await collectRows(job.rows())).map(({ line, state, values, history }) => [
      line,
      state,
      values,
      history.at(-1).reason,
    ]);
    const { resumed } = await stage(createPeopleFile(5), { scope: "anna" });
    const send = ({ headers, body }) => fetch("/imports", { method: "POST", headers, body });
    return [rows, resumed, await job.upload({ send })];
  });
  assert.deepEqual(rows.slice(0, 3), [
    [2, "processed", null, "Accepted by the server."],
    [3, "failed", { id: 2, name: "Person 2" }, "No."],
    [4, "pending", { id: 3, name: "Person 3" }, "Staged."],
  ]);
  assert.deepEqual([resumed, counts], [true, { processed: 4, failed: 1, pending: 0 }]);
  assert.deepEqual(
    [requests.map(({ rows }) => rows), requests[0].key],
    [[[3, 4], [5]], `"${stored.batch.key}"`],
  );
});

test("a file of several blocks has the id that it had in version 1", async (t) => {
  const { page } = await open(t);
  const id = await page.evaluate(
    async () => (await stage(new Blob([createPeopleFile(9000), `0,${"x".repeat(600_000)}\n1,y\n`]))).id,
  );
  assert.equal(id, "744d94a27a3201e3eb6a736018dd77e4202049c2e2dcfed773fece349f8d8dc3");
});

test("what a later version stored is left alone", async (t) => {
  const { page } = await open(t);
  await page.evaluate(restoreDatabase, { ...fixture, version: 1000 });
  const error = await page.evaluate(() => captureError(listImports()));
  assert.equal(error.code, "storage");
  assert.match(error.message, /newer version/);
});
