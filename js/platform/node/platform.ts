// In Node, a small job runs on the app's thread, and any other in a worker thread.

// First, since the WebAssembly glue creates a `TextDecoder` when it is imported.
import "./polyfills.ts";
import { existsSync, readFileSync } from "node:fs";
import { pathToFileURL, URL } from "node:url";
import { bundledAssets } from "../../generated/assets.ts";
import { createGlue } from "../../generated/engine-factory.js";
import { computeOutputSchema } from "../../runner/engine.ts";
import { createRunner } from "../../runner/runner.ts";
import type { Platform, Send, ToCaller } from "../../shared/messages.ts";
import { createEnvironment, createLoadError, yieldIfDue, yieldToEventLoop } from "./environment.ts";
import { isSmallJob } from "./small-job.ts";
import { convertBlobs, hasForeignGlobals } from "./test-environment.ts";
import { WorkerPool } from "./worker-pool.ts";

/** The jobs that run on this thread. */
const receivers = new Map<number, (message: ToCaller) => void>();
let directory: URL | undefined;
let localRunner: Send | undefined;
let pool: WorkerPool | undefined;
let syncEngine: ReturnType<typeof createGlue> | undefined;

function locateAsset(file: keyof typeof bundledAssets): string {
  if (directory) return new URL(file, directory).href;
  try {
    const { href } = bundledAssets[file]();
    if (existsSync(new URL(href))) return href;
  } catch {
    // A bundler left no URL, or one that is meant for browsers.
  }
  return pathToFileURL(`node_modules/csv-preflight/dist/assets/${file}`).href;
}

function locateAssets(): Record<string, string> {
  const files = Object.keys(bundledAssets) as (keyof typeof bundledAssets)[];
  return Object.fromEntries(files.map((file) => [file, locateAsset(file)]));
}

function connectLocally(job: number, receive: (message: ToCaller) => void): Send {
  localRunner ??= createRunner(createEnvironment(locateAssets()), (message) => {
    const receive = receivers.get(message.job);
    if (!("request" in message)) receivers.delete(message.job);
    receive?.(message);
  });
  const send = localRunner;
  receivers.set(job, receive);
  return (message) => {
    if ("cancel" in message) receivers.delete(job);
    send(message);
  };
}

function loadSyncEngine() {
  const url = locateAsset("engine.wasm");
  try {
    const glue = createGlue();
    glue.initSync({ module: readFileSync(new URL(url)) });
    return glue;
  } catch (cause) {
    throw createLoadError(url, cause);
  }
}

export const platform: Platform = {
  // A Blob from `fs.openAsBlob` cannot be cloned.
  postsBlobs: false,
  yieldToEventLoop,
  yieldIfDue,
  isSmallJob: hasForeignGlobals ? undefined : isSmallJob,
  connect(job, receive, isSmall) {
    // Under `--permission`, worker threads need `--allow-worker`.
    if (isSmall || process.permission?.has("worker") === false) return connectLocally(job, receive);
    pool ??= new WorkerPool(locateAssets());
    return pool.connect(job, hasForeignGlobals ? (message) => convertBlobs(message).then(receive) : receive);
  },
  setAssetsUrl(url) {
    const path = `${url}`.replace(/\/?$/, "/");
    directory = path.startsWith("file:") ? new URL(path) : pathToFileURL(path);
    // An app under test passes the URL that its web server would use.
    if (hasForeignGlobals && !existsSync(directory)) directory = undefined;
    pool?.close();
    localRunner = pool = undefined;
  },
  outputSchema(schema) {
    // Taken out, so that it is dropped if it fails.
    const glue = syncEngine ?? loadSyncEngine();
    syncEngine = undefined;
    const json = computeOutputSchema(glue, schema);
    syncEngine = glue;
    return JSON.parse(json);
  },
};
