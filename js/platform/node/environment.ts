// The runner's environment in Node, on the app's thread or in a worker thread.

import { readFile } from "node:fs/promises";
import { setImmediate } from "node:timers/promises";
import { getErrorMessage, PreflightError } from "../../error.ts";
import { createAssets, importUrl } from "../../shared/assets.ts";
import type { RunnerEnvironment } from "../../shared/job-context.ts";
import { createYieldIfDue } from "../../shared/scheduler.ts";
import { createFileSpillStore } from "./temporary-file.ts";

export const yieldToEventLoop = () => setImmediate();
export const yieldIfDue = createYieldIfDue(yieldToEventLoop);

export function createLoadError(url: string, cause: unknown): PreflightError {
  const hint =
    "Keep the package out of the server's bundle (in Next.js: serverExternalPackages), or call " +
    "configure({ assetsUrl }) with the path of its dist/assets directory.";
  return new PreflightError(
    "internal",
    `csv-preflight could not load ${url} (${getErrorMessage(cause)}). ${hint}`,
  );
}

/** `assetUrls` has the `file:` URL of each asset, by file name. */
export function createEnvironment(assetUrls: Record<string, string>): RunnerEnvironment {
  const assets = createAssets(assetUrls, {
    compile: async (url) => WebAssembly.compile(await readFile(new URL(url))),
    // Imported as text, since a bundler may have copied it to a directory where Node treats .js as CommonJS.
    import: async (url) => importUrl(`data:text/javascript;base64,${await readFile(new URL(url), "base64")}`),
    createLoadError,
  });
  return { assets, yieldIfDue, createSpillStore: createFileSpillStore };
}
