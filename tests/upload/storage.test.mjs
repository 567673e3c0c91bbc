// What is in the browser's storage over a job's life, and after staging has failed.

import assert from "node:assert/strict";
import { test } from "node:test";
import { range, useSite } from "./site.mjs";

const open = useSite();
const EMPTY = { drafts: [], jobs: [], ledgers: [], values: [] };

test("scopes keep jobs apart, and are listed apart after a reload", async (t) => {
  const { page, reload } = await open(t);
  await page.evaluate(async () => {
    for (const scope of ["anna", "bo", undefined]) await stage(createPeopleFile(3), { scope });
    await (await stage(createPeopleFile(4), { scope: "anna" })).upload({ url: "/imports" });
  });
  await reload();
  const list = (options) =>
    page.evaluate(async (it) => (await listImports(it)).map((job) => [job.scope, job.total]), options);
  assert.deepEqual(await list({ scope: "anna" }), [["anna", 3]]);
  assert.deepEqual(await list("bo"), [["bo", 3]]);
  assert.deepEqual(await list(undefined), [["", 3]]);
  assert.deepEqual(await list({ scope: "nobody" }), []);
  assert.deepEqual(await list({ scope: "anna", includeDone: true }), [
    ["anna", 4],
    ["anna", 3],
  ]);
});

test("an invalid file leaves nothing, unless its bad rows are to be skipped", async (t) => {
  const { page } = await open(t);
  const [error, left, rows, rejected] = await page.evaluate(async () => {
    const schema = { fields: [{ name: "id", type: "integer" }, { name: "name" }] };
    const error = await captureError(stage(new Blob([createPeopleFile(30_000), "x,Late\n"]), { schema }));
    const left = await readAllStores();
    const job = await stage("id,name\n1,a\nx,b\n3,c\n", { schema, onInvalid: "skip" });
    return [
      error,
      left,
      (await collectRows(job.rows())).map(({ row, line }) => [row, line]),
      await job.rejected.text(),
    ];
  });
  assert.equal(error.code, "invalid");
  assert.deepEqual(left, EMPTY);
  assert.deepEqual(rows, [
    [1, 2],
    [2, 4],
  ]);
  assert.match(rejected, /x,b/);
});

test("a half-staged job is never listed, and is deleted once its tab closes", async (t) => {
  const { page, newTab } = await open(t);
  await page.evaluate(async () => {
    let checked = 0;
    const checkRows = (rows) => {
      checked += rows.length;
      return checked > 200_000 ? new Promise(() => {}) : [];
    };
    stage(createPeopleFile(250_000), { checkRows });
    await listImports();
    while ((await readAllStores()).values.length === 0)
      await new Promise((resolve) => setTimeout(resolve, 20));
  });
  const other = await newTab();
  const countImportsAndDrafts = () =>
    other.evaluate(async () => [(await listImports()).length, (await readAllStores()).drafts.length]);
  assert.deepEqual(await countImportsAndDrafts(), [0, 1]);
  await page.close();
  while ((await countImportsAndDrafts())[1] > 0);
  assert.deepEqual(await other.evaluate(() => readAllStores()), EMPTY);
});

/** Runs in the page. */
async function prepareLongStaging() {
  await listImports();
  /** Keeps every other transaction waiting until `isReleased` is set. */
  window.hold = async () => {
    const request = indexedDB.open("csv-preflight");
    await new Promise((resolve) => request.addEventListener("success", resolve));
    const store = request.result.transaction("values", "readwrite").objectStore("values");
    const spin = () => store.count().addEventListener("success", () => window.isReleased || spin());
    spin();
    request.result.close();
  };
  /** Long rows make many blocks of few rows. `atRow` is called with the last row of each batch. */
  window.stageLong = (atRow, options) => {
    const rows = Array.from({ length: 6000 }, (_, index) => `${index + 1},${"x".repeat(5000)}\n`);
    const schema = { fields: [{ name: "id", type: "integer" }, { name: "text" }] };
    const checkRows = async (rows) => void (await atRow(rows.at(-1).id));
    return stage(new Blob(["id,text\n", ...rows]), { schema, checkRows, ...options });
  };
  /** Calls `action` once the engine has stopped, to wait for a disk that is held. */
  window.whenStalled = (action) => {
    let held;
    let stall;
    return async () => {
      held ??= hold();
      await held;
      clearTimeout(stall);
      if (!window.isReleased) stall = setTimeout(action, 500);
    };
  };
}

test("blocks that arrive during a pending write are each stored once", async (t) => {
  const { page } = await open(t);
  await page.evaluate(prepareLongStaging);
  const [wasHeld, total, misplaced] = await page.evaluate(async () => {
    const job = await stageLong(whenStalled(() => Object.assign(window, { isReleased: true })));
    const rows = await collectRows(job.rows());
    return [window.isReleased, rows.length, rows.filter(({ row, values }) => row !== values.id).length];
  });
  assert.deepEqual([wasHeld, total, misplaced], [true, 6000, 0]);
});

test("an abort while writes are waiting leaves nothing", async (t) => {
  const { page } = await open(t);
  await page.evaluate(prepareLongStaging);
  const [error, left] = await page.evaluate(async () => {
    const controller = new AbortController();
    const abort = () => {
      controller.abort();
      window.isReleased = true;
    };
    return [
      await captureError(stageLong(whenStalled(abort), { signal: controller.signal })),
      await readAllStores(),
    ];
  });
  assert.equal(error.name, "AbortError");
  assert.deepEqual(left, EMPTY);
});

test("storage that is cleared while staging gives no job with rows missing", async (t) => {
  const { page } = await open(t);
  await page.evaluate(prepareLongStaging);
  const [error, left] = await page.evaluate(async () => {
    let cleared;
    const clear = (row) => {
      if (row < 4000) return;
      cleared ??= new Promise((resolve) =>
        indexedDB.deleteDatabase("csv-preflight").addEventListener("success", resolve),
      );
      return cleared;
    };
    return [await captureError(stageLong(clear)), await readAllStores()];
  });
  assert.equal(error.code, "removed");
  assert.deepEqual(left, EMPTY);
});

test("two tabs that stage one file at once get one job", async (t) => {
  const { page, newTab } = await open(t);
  const tabs = [page, await newTab()];
  const resumed = await Promise.all(
    tabs.map((tab) => tab.evaluate(async () => (await stage(createPeopleFile(9000))).resumed)),
  );
  assert.deepEqual(resumed.sort(), [false, true]);
  const { jobs, values } = await page.evaluate(() => readAllStores());
  assert.deepEqual([jobs.length, values.length], [1, 2]);
});

test("a full disk is a clear error, and leaves nothing", async (t) => {
  const { page, context, url } = await open(t);
  const session = await context.newCDPSession(page);
  await session.send("Storage.overrideQuotaForOrigin", { origin: new URL(url).origin, quotaSize: 300_000 });
  const error = await page.evaluate(() => captureError(stage(createPeopleFile(200_000))));
  assert.equal(error.code, "storage-full");
  assert.match(error.message, /Free some disk space/);
  assert.deepEqual(await page.evaluate(() => readAllStores()), EMPTY);
});

test("a processed row's values are deleted at once, and remove() deletes the rest", async (t) => {
  const { page } = await open(t);
  const [half, whole, removed, error] = await page.evaluate(async () => {
    const job = await stage(createPeopleFile(4));
    const onProgress = ({ processed }) => processed === 2 && job.pause();
    await job.upload({
      url: "/imports",
      batchRows: 2,
      onProgress,
      headers: { Authorization: "Bearer secret" },
    });
    const half = await readAllStores();
    await job.upload();
    const whole = await readAllStores();
    await job.remove();
    return [half, whole, await readAllStores(), await captureError(job.upload())];
  });
  assert.deepEqual(JSON.stringify(half).match(/Person \d|secret/g), ["Person 3", "Person 4"]);
  assert.deepEqual(whole.values, []);
  assert.deepEqual(removed, EMPTY);
  assert.equal(error.code, "removed");
});

test("abandoned jobs expire, in every scope", async (t) => {
  const { page } = await open(t);
  const listOnDay = async (day) => {
    await page.clock.setFixedTime(Date.UTC(2030, 0, day));
    return page.evaluate(
      async () => (await listImports("bo")) && (await readAllStores()).jobs.map((job) => job.scope).sort(),
    );
  };
  await listOnDay(1);
  await page.evaluate(async () => {
    await stage(createPeopleFile(2), { scope: "default" });
    await stage(createPeopleFile(2), { scope: "hour", expireAfter: 3_600_000 });
    await stage(createPeopleFile(2), { scope: "used" });
  });
  assert.deepEqual(await listOnDay(7), ["default", "used"]);
  await page.evaluate(async () => (await stage(createPeopleFile(2), { scope: "used" })).id);
  assert.deepEqual(await listOnDay(9), ["used"]);
  await listOnDay(15);
  assert.deepEqual(await page.evaluate(() => readAllStores()), EMPTY);
});

test("a finished job sends nothing until it is restarted", async (t) => {
  const { page, reload, requests } = await open(t);
  await page.evaluate(async () => (await stage(createPeopleFile(3))).upload({ url: "/imports" }));
  await reload();
  const result = await page.evaluate(async () => {
    const [listed] = await listImports({ includeDone: true });
    const refusals = [
      await captureError(listed.restart()),
      await captureError(listed.restart(createPeopleFile(4), { scope: "" })),
    ];
    const job = await stage(createPeopleFile(3));
    const before = [job.done, await job.upload({ url: "/imports" })];
    await job.restart();
    const after = [job.done, await job.upload({ url: "/imports?again" })];
    return [
      refusals.map(({ code }) => code),
      before,
      after,
      (await job.row(2)).history.map(({ reason }) => reason),
    ];
  });
  const counts = { processed: 3, failed: 0, pending: 0 };
  const history = ["Staged.", "Accepted by the server.", "Restarted.", "Accepted by the server."];
  assert.deepEqual(result, [["source", "source"], [true, counts], [false, counts], history]);
  assert.deepEqual(
    requests.map(({ rows }) => rows),
    [range(1, 3), range(1, 3)],
  );
  assert.notEqual(requests[0].key, requests[1].key);
  assert.equal((await page.evaluate(() => readAllStores())).ledgers.length, 1);
});
