// The worker's entry. It is bundled into one file, and is told where the other assets are.

import Bowser from "bowser";
import { createStorageFullError, getErrorMessage, PreflightError } from "../../error.ts";
import { createRunner } from "../../runner/runner.ts";
import { createAssets, importUrl } from "../../shared/assets.ts";
import type { SpillStore } from "../../shared/job-context.ts";
import type { Send, ToCaller } from "../../shared/messages.ts";
import { createYieldIfDue } from "../../shared/scheduler.ts";
import { getTransferList } from "../../shared/transfer.ts";
import type { FromWorker, ToWorker } from "./connection.ts";
import { MISSING_ASSET_HINT, UNSUPPORTED_BROWSER } from "./error-hints.ts";
import { yieldToEventLoop } from "./event-loop.ts";

const EMPTY_MODULE = Uint8Array.of(0, 0x61, 0x73, 0x6d, 1, 0, 0, 0);

async function compile(url: string): Promise<WebAssembly.Module> {
  const response = await fetch(url);
  const type = response.headers.get("content-type") ?? "";
  // Many servers answer an unknown path with their start page.
  if (!response.ok || type.includes("html"))
    throw new Error(response.ok ? "it is a web page" : `status ${response.status}`);
  // Only this type may be compiled as it arrives.
  if (type === "application/wasm") return WebAssembly.compileStreaming(response);
  return WebAssembly.compile(await response.arrayBuffer());
}

function formatLoadError(url: string, cause: unknown): string {
  try {
    new WebAssembly.Module(EMPTY_MODULE);
  } catch {
    return "The page's Content-Security-Policy blocks WebAssembly. Add 'wasm-unsafe-eval' to its script-src.";
  }
  if (cause instanceof WebAssembly.CompileError)
    return `${UNSUPPORTED_BROWSER} If it is one of those, ${url} is damaged.`;
  const policy = "A Content-Security-Policy must allow it in connect-src and script-src.";
  return `csv-preflight could not load ${url} (${getErrorMessage(cause)}). Check the connection. ${MISSING_ASSET_HINT} ${policy}`;
}

/** A browser moves Blobs to disk under memory pressure, and deletes them with the last reference. */
const blobSpillStore: SpillStore = {
  async put(bytes) {
    const blob = new Blob([bytes]);
    const throwStorageFull = () => {
      const hint = "Unpack it, or pass it as a File.";
      throw createStorageFullError(`to hold this archive or stream. ${hint}`);
    };
    return async () => new Uint8Array(await blob.arrayBuffer().catch(throwStorageFull));
  },
  close() {},
};

const post = (message: ToCaller) => postMessage(message, { transfer: getTransferList(message) });

let send: Send;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if (!("assets" in data)) return send(data);
  const createLoadError = (url: string, cause: unknown) =>
    new PreflightError("internal", formatLoadError(url, cause));
  const assets = createAssets(data.assets, { compile, import: importUrl, createLoadError });
  const yieldIfDue = createYieldIfDue(yieldToEventLoop);
  // No feature test reveals whether slices are copied.
  const copiesBlobSlices =
    Bowser.getParser(navigator.userAgent || "unknown", true).getEngineName() === "Blink";
  send = createRunner({ assets, yieldIfDue, createSpillStore: () => blobSpillStore, copiesBlobSlices }, post);
});
postMessage("ready" satisfies FromWorker);
