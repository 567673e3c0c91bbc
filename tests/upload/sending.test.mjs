import assert from "node:assert/strict";
import { test } from "node:test";
import { createHeldResponse, createResponder, range, truncateResponse, useSite } from "./site.mjs";

const open = useSite();
const getRowNumbers = (requests) => requests.map(({ rows }) => rows);

/** Resumes the one unfinished job, with no file. */
const resume = (page, options) =>
  page.evaluate(async (options) => captureError((await listImports())[0].upload(options)), options);

test("batchBytes counts the bytes of the body, not its characters", async (t) => {
  const { page, requests } = await open(t);
  const line = '{"row":1,"line":2,"values":{"id":1,"city":"東京東京"}}\n';
  await page.evaluate(
    async (batchBytes) => {
      const job = await stage("id,city\n1,東京東京\n2,東京東京\n3,東京東京\n4,Oslo\n");
      await job.upload({ url: "/imports", batchBytes });
    },
    2 * Buffer.byteLength(line) - 1,
  );
  assert.deepEqual(getRowNumbers(requests), [[1], [2], [3, 4]]);
});

test("batches are NDJSON under keys of their own, with the app's headers, gzipped on request", async (t) => {
  const { page, requests } = await open(t);
  const [counts, progress] = await page.evaluate(async () => {
    const job = await stage("id,amount\n1,12345678901234567890.5\n2,\n3,7\n", {
      fields: { amount: { type: "number", as: "string" } },
    });
    const progress = [];
    const headers = async () => ({ Authorization: `Bearer ${job.counts.processed}` });
    const options = { url: "/imports", batchRows: 2, compress: "gzip", headers };
    return [await job.upload({ ...options, onProgress: (it) => progress.push(it) }), progress];
  });
  assert.deepEqual(counts, { processed: 3, failed: 0, pending: 0 });
  assert.deepEqual(requests[0].body.split("\n"), [
    '{"row":1,"line":2,"values":{"id":1,"amount":"12345678901234567890.5"}}',
    '{"row":2,"line":3,"values":{"id":2,"amount":null}}',
    "",
  ]);
  const sent = requests.map(({ headers }) => [
    headers["content-type"],
    headers["content-encoding"],
    headers.authorization,
  ]);
  assert.deepEqual(
    sent,
    [0, 2].map((token) => ["application/x-ndjson", "gzip", `Bearer ${token}`]),
  );
  assert.match(requests[0].key, /^"[\da-f-]{36}"$/);
  assert.notEqual(requests[0].key, requests[1].key);
  const steps = progress.map(({ processed, total, secondsLeft }) => [
    processed,
    total,
    secondsLeft && secondsLeft > 0,
  ]);
  assert.deepEqual(steps, [
    [0, 3, null],
    [2, 3, true],
    [3, 3, 0],
  ]);
});

test("batches cross blocks without a gap", async (t) => {
  const { page, requests } = await open(t);
  await page.evaluate(async () =>
    (await stage(createPeopleFile(20_000))).upload({ url: "/imports", batchRows: 9000 }),
  );
  assert.deepEqual(getRowNumbers(requests), [range(1, 9000), range(9001, 18_000), range(18_001, 20_000)]);
});

test("after a reload, an unconfirmed batch is sent as it was, whatever batchRows is now", async (t) => {
  const hold = createHeldResponse();
  const { page, reload, requests } = await open(t, [createResponder(200), hold]);
  await page.evaluate(
    async () => void (await stage(createPeopleFile(10))).upload({ url: "/imports", batchRows: 3 }),
  );
  await hold.arrived;
  await resume(await reload(), { batchRows: 2 });
  assert.deepEqual(getRowNumbers(requests), [
    [1, 2, 3],
    [4, 5, 6],
    [4, 5, 6],
    [7, 8],
    [9, 10],
  ]);
  assert.deepEqual([requests[2].key, requests[2].body], [requests[1].key, requests[1].body]);
});

test("a batch is made smaller only if it was certainly rejected", async (t) => {
  const cases = [
    [
      "unprocessable",
      [createResponder(422)],
      [
        [1, 2],
        [3, 4],
      ],
      false,
    ],
    ["too large, after a lost reply", [truncateResponse, createResponder(413)], [[1, 2, 3, 4]], true],
    ["not signed in", [createResponder(401)], [[1, 2, 3, 4]], true],
  ];
  for (const [name, responders, batches, keepsKey] of cases) {
    const { page, requests } = await open(t, responders);
    await page.evaluate(async () =>
      captureError((await stage(createPeopleFile(4))).upload({ url: "/imports", retryDelay: 1 })),
    );
    const [{ key }] = requests.splice(0);
    await resume(page, { batchRows: 2 });
    assert.deepEqual([getRowNumbers(requests), requests[0].key === key], [batches, keepsKey], name);
  }
});

test("a 413 halves the batch, also after responses that certainly applied nothing", async (t) => {
  const { page, requests } = await open(t, [
    createResponder(401),
    createResponder(429),
    createResponder(413),
  ]);
  await page.evaluate(async () =>
    captureError((await stage(createPeopleFile(4))).upload({ url: "/imports" })),
  );
  assert.equal((await resume(page, { retryDelay: 1 })).code, "none");
  assert.deepEqual(getRowNumbers(requests), [...Array(3).fill(range(1, 4)), [1, 2], [3, 4]]);
  assert.equal(new Set(requests.map(({ key }) => key)).size, 3);
});

test("a single row that is too large fails, and three in sequence stop the upload", async (t) => {
  const tooLarge = createResponder(413, "Too large.");
  const { page } = await open(t, [tooLarge, createResponder(200), tooLarge, tooLarge, tooLarge]);
  const [error, counts, reason] = await page.evaluate(async () => {
    const job = await stage(createPeopleFile(6));
    const error = await captureError(job.upload({ url: "/imports", batchRows: 1 }));
    return [error, job.counts, (await job.row(1)).history.at(-1).reason];
  });
  assert.deepEqual([error.code, error.status], ["refused", 413]);
  assert.deepEqual(
    [counts, reason],
    [{ processed: 1, failed: 3, pending: 2 }, "The server answered 413: Too large."],
  );
});

test("another query is another destination, unless ignoreQuery is set", async (t) => {
  const { page } = await open(t, [createResponder(401)]);
  await page.evaluate(async () =>
    captureError((await stage(createPeopleFile(2))).upload({ url: "/imports?token=1" })),
  );
  assert.equal((await resume(page, { url: "/imports?token=2" })).code, "destination");
  assert.equal((await resume(page, { url: "/imports/other", ignoreQuery: true })).code, "destination");
  assert.equal((await resume(page, { url: "/imports?token=2", ignoreQuery: true })).code, "none");
});

test("discard() leaves a job that another tab is uploading or has finished", async (t) => {
  const hold = createHeldResponse();
  const { page, newTab } = await open(t, [hold]);
  const uploading = page.evaluate(async () =>
    (await stage(createPeopleFile(2), { scope: 7 })).upload({ url: "/imports" }),
  );
  const reply = await hold.arrived;
  const second = await newTab();
  const whileRunning = await second.evaluate(async () => {
    [window.job] = await listImports({ scope: "7" });
    return [job.active, await job.discard()];
  });
  assert.deepEqual(whileRunning, [true, false]);
  reply();
  assert.equal((await uploading).processed, 2);
  const afterwards = await second.evaluate(async () => [
    await job.discard(),
    await job.refresh().then(() => job.done),
  ]);
  assert.deepEqual(afterwards, [false, true]);
});

test("a job is superseded only by a newer one with the same scope and path", async (t) => {
  const { page } = await open(t, [createResponder(401), createResponder(401)]);
  const names = await page.evaluate(async () => {
    const [oldest, older] = [await stage(createPeopleFile(2)), await stage(createPeopleFile(3))];
    for (const job of [oldest, older]) await captureError(job.upload({ url: "/imports" }));
    const getSupersedingName = () => older.refresh().then(() => older.supersededBy?.name ?? null);
    await oldest.upload();
    await (await stage(createPeopleFile(4), { scope: "other" })).upload({ url: "/imports" });
    await (await stage(createPeopleFile(5))).upload({ url: "/imports/other" });
    const before = await getSupersedingName();
    const newer = await stage(createPeopleFile(6));
    await newer.upload({ url: "/imports" });
    await newer.remove();
    return [before, await getSupersedingName()];
  });
  assert.deepEqual(names, [null, "people.csv"]);
});

test("a job is bound to its first url", async (t) => {
  const { page, requests, url } = await open(t, [createResponder(401)]);
  await page.evaluate(async () =>
    captureError((await stage(createPeopleFile(2))).upload({ url: "/imports" })),
  );
  assert.equal((await resume(page, { url: "/imports/other" })).code, "destination");
  assert.equal((await resume(page, { url: new URL("/imports", url).href })).code, "none");
  assert.equal(requests.length, 2);
});

test("pause waits for the request in flight, and ends a wait at once", async (t) => {
  const hold = createHeldResponse();
  const { page, requests } = await open(t, [hold, createResponder(429, "", { "Retry-After": "500" })]);
  await page.evaluate(async () => {
    window.job = await stage(createPeopleFile(4));
    const onProgress = ({ state }) => state === "retrying" && job.pause();
    window.uploading = job.upload({ url: "/imports", batchRows: 2, onProgress });
  });
  const reply = await hold.arrived;
  await page.evaluate(() => void job.pause());
  reply();
  const pending = await page.evaluate(async () =>
    [await uploading, await job.resume(), await job.resume()].map((it) => it.pending),
  );
  assert.deepEqual(pending, [2, 2, 0]);
  assert.deepEqual(getRowNumbers(requests), [
    [1, 2],
    [3, 4],
    [3, 4],
  ]);
  assert.equal(requests[1].key, requests[2].key);
});

test("an abort rejects with its reason while a request is in flight, and loses nothing", async (t) => {
  const hold = createHeldResponse();
  const { page, requests } = await open(t, [hold]);
  await page.evaluate(async () => {
    window.controller = new AbortController();
    window.uploading = captureError(
      (await stage(createPeopleFile(2))).upload({ url: "/imports", signal: controller.signal }),
    );
  });
  await hold.arrived;
  const error = await page.evaluate(() => controller.abort(new Error("Enough")) ?? uploading);
  assert.equal(error.message, "Enough");
  await resume(page);
  assert.deepEqual(
    requests.map(({ key }) => key),
    [requests[0].key, requests[0].key],
  );
});

test("a second tab waits, and takes over when the first is closed", async (t) => {
  const hold = createHeldResponse();
  const { page, newTab, requests } = await open(t, [hold]);
  await page.evaluate(
    async () => void (await stage(createPeopleFile(4))).upload({ url: "/imports", batchRows: 2 }),
  );
  await hold.arrived;
  const second = await newTab();
  const state = await second.evaluate(async () => {
    const job = await stage(createPeopleFile(4));
    const first = await new Promise((onProgress) => {
      window.uploading = job.upload({ url: "/imports", onProgress });
    });
    return first.state;
  });
  assert.deepEqual([state, requests.length], ["waiting", 1]);
  await page.close();
  assert.deepEqual(await second.evaluate(() => uploading), { processed: 4, failed: 0, pending: 0 });
  assert.deepEqual(getRowNumbers(requests), [
    [1, 2],
    [1, 2],
    [3, 4],
  ]);
});

test("remove() in another tab deletes at once, and stops the upload", async (t) => {
  const hold = createHeldResponse();
  const { page, newTab, requests } = await open(t, [hold]);
  const uploading = page.evaluate(async () =>
    captureError((await stage(createPeopleFile(4))).upload({ url: "/imports", batchRows: 2 })),
  );
  const reply = await hold.arrived;
  const left = await (await newTab()).evaluate(async () =>
    (await listImports())[0].remove().then(readAllStores),
  );
  assert.deepEqual(left.values, []);
  reply(createResponder(503));
  assert.equal((await uploading).code, "removed");
  assert.equal(requests.length, 1);
});

test("failed rows are found, downloaded and retried, and each row has its history", async (t) => {
  const failed = [
    { row: 2, message: 'No "such" shop,\nsorry.' },
    { row: 3, message: "=1+1" },
  ];
  const { page, reload, requests } = await open(t, [createResponder(200, { failed })]);
  await page.evaluate(async () => {
    const csv = "name,2026,tags\nAnna,1,a|b\n=cmd(),-2.25,c|d\nCy,,e\n";
    await (await stage(csv, { header: true, arraySeparator: "|" })).upload({ url: "/imports" });
  });
  await reload();
  const [found, file, counts, row, missing] = await page.evaluate(async () => {
    const [job] = await listImports({ includeDone: true });
    const found = (await collectRows(job.rows({ state: "failed" }))).map(({ line, values }) => [
      line,
      values.name,
    ]);
    const file = new TextDecoder("utf-8", { ignoreBOM: true }).decode(
      await (await job.failedRows()).arrayBuffer(),
    );
    return [found, file, [await job.retryFailed(), await job.upload()], await job.row(3), await job.row(4)];
  });
  assert.deepEqual(found, [
    [3, "=cmd()"],
    [4, "Cy"],
  ]);
  assert.deepEqual(file.split("\r\n"), [
    "\ufeffline,reason,name,2026,tags",
    `3,"No ""such"" shop,\nsorry.","'=cmd()",-2.25,c|d`,
    `4,"'=1+1",Cy,,e`,
    "",
  ]);
  assert.deepEqual(counts, [
    { processed: 1, failed: 0, pending: 2 },
    { processed: 3, failed: 0, pending: 0 },
  ]);
  assert.deepEqual(getRowNumbers(requests), [
    [1, 2, 3],
    [2, 3],
  ]);
  const [first, second] = requests.map(({ key }) => JSON.parse(key));
  assert.notEqual(first, second);
  assert.deepEqual([row.line, row.state, row.values, missing], [4, "processed", null, undefined]);
  assert.deepEqual(
    row.history.map(({ state, reason, key }) => [state, reason, key]),
    [
      ["pending", "Staged.", undefined],
      ["failed", "=1+1", first],
      ["pending", "Queued again.", undefined],
      ["processed", "Accepted by the server.", second],
    ],
  );
  assert.ok(row.history.every(({ time }) => new Date(time).toISOString() === time));
});

test("the failed rows download whatever their columns are called, and when there are none", async (t) => {
  const { page } = await open(t, [createResponder(200, { failed: [{ row: 2, message: "No." }] })]);
  const files = await page.evaluate(async () => {
    const csv = "line,Reason,__proto__\n1e-7,x,NA\n";
    const fields = [{ name: "line", type: "number" }, { name: "Reason" }, { name: "__proto__" }];
    const job = await stage([new File([csv], "a.csv"), new File([csv], "b.csv")], { schema: { fields } });
    const none = await (await job.failedRows()).text();
    await job.upload({ url: "/imports" });
    return [none, await (await job.failedRows()).text()];
  });
  assert.deepEqual(files, [
    "_line,reason,line,Reason,__proto__\r\n",
    "file,_line,reason,line,Reason,__proto__\r\nb.csv,2,No.,1E-7,x,NA\r\n",
  ]);
});

test("rows that are retried while a batch is in doubt stay out of it", async (t) => {
  const { page, requests } = await open(t, [
    createResponder(200, { failed: [{ row: 1, message: "No." }] }),
    truncateResponse,
  ]);
  await page.evaluate(async () => {
    const job = await stage(createPeopleFile(5));
    await captureError(job.upload({ url: "/imports", batchRows: 2, retries: 0 }));
    await job.retryFailed();
    await job.resume();
  });
  assert.deepEqual(getRowNumbers(requests), [
    [1, 2],
    [3, 4],
    [3, 4],
    [1, 5],
  ]);
});

test("one log follows a file from reading to its last batch, and downloads", async (t) => {
  const { page } = await open(t, [
    createResponder(500),
    createResponder(200, { failed: [{ row: 2, message: "No." }] }),
  ]);
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.evaluate(async () => {
      const log = createLog();
      const job = await stage(createPeopleFile(3), { log });
      await job.upload({ url: "/imports?token=secret", headers: { Authorization: "secret" }, retryDelay: 1 });
      log.download();
    }),
  ]);
  assert.match(download.suggestedFilename(), /^csv-preflight_\d{4}-\d\d-\d\dT[\d.-]+Z\.ndjson$/);
  const text = (await (await download.createReadStream()).toArray()).join("");
  assert.doesNotMatch(text, /secret/);
  const entries = text.match(/.+/g).map((line) => JSON.parse(line));
  assert.ok(entries.some(({ step }) => step === "read"));
  const own = entries.filter(({ step }) => step === "stage" || step === "upload");
  const events = ["stage start", "stage end", "upload start", "upload retry", "upload batch", "upload end"];
  assert.deepEqual(
    own.map(({ step, event }) => `${step} ${event}`),
    events,
  );
  assert.deepEqual([own[4].batch.rows, own[4].batch.failed], [[[1, 3]], [{ row: 2, message: "No." }]]);
  assert.deepEqual(own[5].rows, { processed: 2, failed: 1, pending: 0 });
});

const REPLAYED = { "Idempotent-Replayed": "true" };

// biome-ignore format: one line per case
for (const [name, responders, [firstCompress, nextCompress], keepsKey, expectedCoding] of [
  ["a 400", [createResponder(400)], [], false, undefined],
  ["a 403", [createResponder(403)], [], false, undefined],
  ["a 401, once compress is set", [createResponder(401)], [undefined, "gzip"], false, "gzip"],
  ["a 413, once compress is set", [createResponder(413), createResponder(404)], [undefined, "gzip"], false, "gzip"],
  ["a lost reply, once compress is set", [truncateResponse, createResponder(413)], [undefined, "gzip"], true, undefined],
  ["a lost reply, once compress is unset", [truncateResponse, createResponder(401)], ["gzip", undefined], true, "gzip"],
  ["a lost reply and a 400", [truncateResponse, createResponder(400)], [], true, undefined],
  ["a lost reply and a replayed 400", [truncateResponse, createResponder(400, "", REPLAYED)], [], false, undefined],
]) {
  test(`after ${name}, the batch ${keepsKey ? "keeps its key and body" : "gets a new key"}`, async (t) => {
    const { page, reload, requests } = await open(t, responders);
    await page.evaluate(
      async (compress) => captureError((await stage(createPeopleFile(2))).upload({ url: "/imports", retryDelay: 1, compress })),
      firstCompress,
    );
    const earlierRequests = requests.splice(0);
    assert.equal((await resume(await reload(), { compress: nextCompress })).code, "none");
    const [{ key, headers, rows }] = requests;
    assert.deepEqual(
      [earlierRequests.some((request) => request.key === key), headers["content-encoding"], rows],
      [keepsKey, expectedCoding, [1, 2]],
    );
  });
}

test("an onProgress that rejects stops the upload with its error", async (t) => {
  const { page } = await open(t);
  const { message } = await page.evaluate(async () => {
    const onProgress = () => Promise.reject(new Error("failed"));
    return captureError((await stage(createPeopleFile(2))).upload({ url: "/imports", onProgress }));
  });
  assert.equal(message, "failed");
});
