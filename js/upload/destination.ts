// Compares the URL that a job is bound to with another one.

import type { DestinationMatch } from "./types.ts";

export function resolveUrl(url: string | URL): URL {
  const absolute = new URL(url, globalThis.document?.baseURI ?? location.href);
  absolute.hash = "";
  return absolute;
}

export function stripQuery(url: string | undefined): string | undefined {
  return url?.split("?")[0];
}

/** Both URLs are absolute. `undefined` stands for a `send` function without a `url`. */
export function compareUrls(first: string | undefined, second: string | undefined): DestinationMatch {
  if (first === second) return "same";
  return stripQuery(first) === stripQuery(second) ? "other-query" : "other";
}
