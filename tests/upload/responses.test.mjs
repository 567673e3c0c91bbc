// What each kind of response does to a batch.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createResponder, truncateResponse, useSite } from "./site.mjs";

const open = useSite();
const HTML = { "Content-Type": "text/html" };
const JSON_TYPE = { "Content-Type": "application/json" };

const ERROR_BODIES = [
  { error: "Not signed in." },
  { error: { code: 7 } },
  { error: {} },
  { error: "Rolled back.", failed: [] },
  { errors: [{ message: "No." }] },
  { errorMessage: "Timed out." },
  { success: false },
  { ok: false, failed: null },
  { status: "error", message: "No." },
  { statusCode: 500 },
  "Error: no database",
];

/** Uploads two rows against each case's response, in a scope of its own. */
async function runCases(t, cases, check) {
  const responders = [];
  const { page, requests } = await open(t, responders);
  for (const [name, reply, ...expected] of cases) {
    responders.push(reply);
    const result = await page.evaluate(async (scope) => {
      const job = await stage(createPeopleFile(2), { scope });
      const timeout = scope === "never" ? 2000 : 180_000;
      const error = await captureError(job.upload({ url: "/imports", retryDelay: 1, timeout }));
      return { error, counts: job.counts };
    }, name);
    await t.test(name, () => check({ ...result, requests: requests.splice(0) }, ...expected));
  }
}

test("verdicts", (t) => {
  const cases = [
    ["empty", createResponder(204), 0],
    ["plain text", createResponder(200, "Stored 2 rows"), 0],
    ["OK labelled as HTML", createResponder(200, "OK", HTML), 0],
    ["other JSON", createResponder(201, { inserted: 2, failed: 0 }), 0],
    ["no error", createResponder(200, { error: null, errors: [], success: true, status: "ok" }), 0],
    ["echoed rows", createResponder(200, { rows: [{ error: "E17", status: "failed" }] }), 0],
    ["an error that names its rows", createResponder(200, { error: "Partial.", failed: [{ row: 1 }] }), 1],
    ["a failed row", createResponder(200, { failed: [{ row: 2, message: "No." }] }), 1],
    ["JSON labelled as HTML", createResponder(200, { failed: [{ row: 2, message: "No." }] }, HTML), 1],
    [
      "a row twice, once as a string",
      createResponder(207, { failed: [{ row: "1", message: "A." }, { row: 1 }] }),
      1,
    ],
  ];
  return runCases(t, cases, ({ counts, requests }, failed) => {
    assert.deepEqual(counts, { processed: 2 - failed, failed, pending: 0 });
    assert.equal(requests.length, 1);
  });
});

test("responses that are retried with the same key and body", (t) => {
  const statuses = [408, 409, 429, 500, 502, 503, 504].map((status) => [
    `${status}`,
    createResponder(status),
  ]);
  return runCases(
    t,
    [...statuses, ["cut off", truncateResponse], ["never", () => {}]],
    ({ counts, requests }) => {
      assert.equal(counts.processed, 2);
      assert.ok(requests.length > 1);
      assert.equal(new Set(requests.map(({ key, body }) => key + body)).size, 1);
    },
  );
});

test("responses that stop the upload, and mark nothing", (t) => {
  const cases = [
    ["a redirect", createResponder(302, "", { Location: "/login" }), "no-verdict", /login page/],
    [
      "a redirect that keeps the body",
      createResponder(307, "", { Location: "/imports" }),
      "no-verdict",
      /redirected/,
    ],
    ["a login page", createResponder(200, "<!doctype html><form>", HTML), "no-verdict", /web page/],
    ["a page labelled as text", createResponder(200, "\n<html>"), "no-verdict", /web page/],
    ["a page with no markup", createResponder(200, "Please sign in", HTML), "no-verdict", /web page/],
    ["cut JSON", createResponder(200, '{"failed":[{"row":1', JSON_TYPE), "no-verdict", /broken JSON/],
    ["a count of failures", createResponder(200, { failed: 1 }), "no-verdict", /must be a list/],
    [
      "a row of no batch",
      createResponder(200, { failed: [{ row: 0, message: "No." }] }),
      "no-verdict",
      /as it was sent/,
    ],
    ...ERROR_BODIES.map((body) => [
      JSON.stringify(body),
      createResponder(200, body),
      "no-verdict",
      /reports an error/,
    ]),
    ["400", createResponder(400, "Unknown shop."), "refused", /400: Unknown shop\.$/],
    ["401", createResponder(401, { message: "Sign in again." }), "refused", /401: Sign in again\.$/],
    ["403", createResponder(403, { error: { message: "Not yours." } }), "refused", /403: Not yours\.$/],
    ["404", createResponder(404, "<h1>Gone</h1>", HTML), "refused", /404: Not Found$/],
    ["a long wait", createResponder(429, "", { "Retry-After": "3600" }), "unavailable", /in 60 minutes/],
  ];
  return runCases(t, cases, ({ error, counts, requests }, code, message) => {
    assert.equal(error.code, code);
    assert.match(error.message, message);
    assert.deepEqual([counts.pending, requests.length], [2, 1]);
  });
});

test("Retry-After is honoured, in seconds and as a date on the server's clock", (t) => {
  const clock = { Date: "Sat, 01 Jan 2000 00:00:00 GMT", "Retry-After": "Sat, 01 Jan 2000 00:00:01 GMT" };
  const cases = [
    ["seconds", createResponder(429, "", { "Retry-After": "1" })],
    ["date", createResponder(503, "", clock)],
  ];
  return runCases(t, cases, ({ requests: [first, second] }) => assert.ok(second.time - first.time >= 990));
});

test("retries back off and run out, and the upload can resume", async (t) => {
  const { page, requests } = await open(t, Array(4).fill(createResponder(500, "Down.")));
  const [error, waits, counts] = await page.evaluate(async () => {
    const job = await stage(createPeopleFile(2));
    const waits = [];
    const onProgress = ({ state, retryIn }) => state === "retrying" && waits.push(retryIn * 1000);
    const error = await captureError(job.upload({ url: "/imports", retries: 3, retryDelay: 10, onProgress }));
    return [error, waits, await job.resume()];
  });
  assert.deepEqual([error.code, error.status], ["unavailable", 500]);
  assert.match(error.message, /Down\. Resume/);
  assert.deepEqual(
    waits.map((wait, retry) => wait >= 5 * 2 ** retry && wait <= 10 * 2 ** retry),
    [true, true, true],
  );
  assert.equal(counts.processed, 2);
  assert.deepEqual(
    requests.map(({ key }) => key),
    Array(5).fill(requests[0].key),
  );
});

test("an app's own send is held to the same rules", async (t) => {
  const { page } = await open(t, [createResponder(200), createResponder(302, "", { Location: "/login" })]);
  const results = await page.evaluate(async () => {
    const post = ({ headers, body }) => fetch("/imports", { method: "POST", headers, body });
    let calls = 0;
    const sends = {
      response: post,
      redirected: post,
      verdict: async () => ({ failed: [{ row: 1, message: "No." }] }),
      forgetful: async () => {},
      throwsOnce: async () => (calls++ ? { failed: [] } : Promise.reject(new Error("Offline"))),
      hangs: () => new Promise(() => {}),
    };
    const results = {};
    for (const [scope, send] of Object.entries(sends)) {
      const job = await stage(createPeopleFile(2), { scope });
      const timeout = scope === "hangs" ? 10 : 60_000;
      results[scope] = [
        (await captureError(job.upload({ send, retryDelay: 1, timeout }))).code,
        job.counts.processed,
      ];
    }
    return results;
  });
  assert.deepEqual(results, {
    response: ["none", 2],
    redirected: ["no-verdict", 0],
    verdict: ["none", 1],
    forgetful: ["no-verdict", 0],
    throwsOnce: ["none", 2],
    hangs: ["unavailable", 0],
  });
});
