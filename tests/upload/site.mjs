// A page that has the upload entry as globals, and an endpoint whose responses a test scripts.

import { buffer } from "node:stream/consumers";
import { after, before } from "node:test";
import { gunzipSync } from "node:zlib";
import { launchChromium } from "../support/browsers.mjs";
import { createTextHandler, root, startServer } from "../support/server.mjs";

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

export function createResponder(status, body = "", headers = {}) {
  const type = typeof body === "string" ? "text/plain" : "application/json";
  const text = typeof body === "string" ? body : JSON.stringify(body);
  return (response) => response.writeHead(status, { "Content-Type": type, ...headers }).end(text);
}

/** Starts a response and destroys the socket. A browser would quietly repeat a request that got no byte at all. */
export function truncateResponse(response) {
  response.writeHead(200, { "Content-Length": 100 }).write("{", () => response.destroy());
}

/** A delayed response: `arrived` resolves to a function that sends it. */
export function createHeldResponse() {
  let hold;
  const arrived = new Promise((resolve) => {
    hold = (response) => resolve((reply = createResponder(200)) => reply(response));
  });
  return Object.assign(hold, { arrived });
}

/** Runs in the page. */
async function definePageGlobals() {
  Object.assign(window, await import("/dist/browser/upload.js"), await import("/dist/browser/log.js"));
  window.createPeopleFile = (count) => {
    const rows = Array.from({ length: count }, (_, index) => `${index + 1},Person ${index + 1}\n`);
    return new File(["id,name\n", ...rows], "people.csv");
  };
  window.captureError = (promise) =>
    promise.then(
      () => ({ code: "none" }),
      ({ name, code, status, message }) => ({ name, code, status, message }),
    );
  window.collectRows = (rows) => Array.fromAsync(rows);
  const waitForRequest = (request) =>
    new Promise((resolve, reject) => {
      request.onsuccess = () => resolve(request.result);
      request.onerror = () => reject(request.error);
    });
  /** Everything that is stored, by store, with the values as text. */
  window.readAllStores = async () => {
    const database = await waitForRequest(indexedDB.open("csv-preflight"));
    const stores = {};
    for (const name of database.objectStoreNames) {
      stores[name] = await waitForRequest(database.transaction(name).objectStore(name).getAll());
    }
    database.close();
    return { ...stores, values: stores.values.map((bytes) => new TextDecoder().decode(bytes)) };
  };
}

export async function loadPage(page, url) {
  await page.goto(url);
  await page.evaluate(definePageGlobals);
  return page;
}

/** A site whose `/imports` goes to `handler`. */
export function serveSite(handler) {
  return startServer({
    "/dist/": `${root}dist`,
    "/imports": handler,
    "/": createTextHandler("<!doctype html><title>Import</title>"),
  });
}

/**
 * Call it once in a file. It gives `open(t, responders)`, which opens a page with empty storage. Each request to
 * `/imports` is recorded in `requests`, and gets the next of `responders`, or else a 200.
 */
export function useSite() {
  let browser;
  before(async () => {
    browser = await launchChromium();
  });
  after(() => browser.close());

  return async (t, responders = []) => {
    const requests = [];
    const site = await serveSite(async (request, response) => {
      const { headers } = request;
      const bytes = await buffer(request);
      const body = `${headers["content-encoding"] ? gunzipSync(bytes) : bytes}`;
      const rows = body.match(/[^\n]+/g)?.map((line) => JSON.parse(line).row);
      requests.push({ headers, key: headers["idempotency-key"], body, rows, time: performance.now() });
      (responders.shift() ?? createResponder(200))(response);
    });
    const context = await browser.newContext();
    t.after(() => context.close().then(site.close));
    const newTab = async () => loadPage(await context.newPage(), site.url);
    const page = await newTab();
    return { page, newTab, reload: () => loadPage(page, site.url), requests, context, url: site.url };
  };
}
