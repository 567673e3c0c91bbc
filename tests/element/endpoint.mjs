// An upload endpoint that honours idempotency keys, and whose responses a test scripts.

import { text as readText } from "node:stream/consumers";

export class Endpoint {
  /** The SKUs of the stored rows, in order. */
  stored = [];
  /** `{ url, headers, skus }` for each request. */
  requests = [];
  /** Gets the batch's rows. May return `{ status, body, headers }` to store nothing, or `{ failed }`. */
  respond = () => {};
  #seenKeys = new Set();

  reset() {
    Object.assign(this, { stored: [], requests: [], respond: () => {} });
  }

  /** Delays the response to the batch that starts at `firstRow`. Resolves, on arrival, to a function that sends it. */
  holdBatch(firstRow = 1) {
    return new Promise((resolve) => {
      this.respond = ([first]) => {
        if (first.row !== firstRow) return undefined;
        this.respond = () => {};
        return new Promise((reply) => resolve(reply));
      };
    });
  }

  handle = async (request, response) => {
    const rows = (await readText(request)).match(/.+/g).map((line) => JSON.parse(line));
    const getSkus = (list) => list.map(({ values }) => values.sku);
    this.requests.push({ url: request.url, headers: request.headers, skus: getSkus(rows) });
    const {
      status,
      body = "Closed for stocktaking.",
      headers,
      failed = [],
    } = (await this.respond(rows)) || {};
    if (status) return response.writeHead(status, { "content-type": "text/plain", ...headers }).end(body);
    const key = request.headers["idempotency-key"];
    const accepted = rows.filter(({ row }) => !failed.some((failure) => failure.row === row));
    if (!this.#seenKeys.has(key)) this.stored.push(...getSkus(accepted));
    this.#seenKeys.add(key);
    response.writeHead(200, { "content-type": "application/json" }).end(JSON.stringify({ failed }));
  };
}

export const listSkus = (count) => Array.from({ length: count }, (_, index) => `A${index + 1}`);

/** Runs in the page. Resolves once no tab holds an upload's lock, so that no further request can follow. */
export async function waitUntilUnlocked() {
  while ((await navigator.locks.query()).held.length > 0)
    await new Promise((resolve) => setTimeout(resolve, 20));
}
