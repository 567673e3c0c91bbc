// Finds the assets, and starts a worker from them under the page's security policies.

import { PreflightError } from "../../error.ts";
import { bundledAssets } from "../../generated/assets.ts";
import { MISSING_ASSET_HINT, UNSUPPORTED_BROWSER } from "./error-hints.ts";

export interface LaunchedWorker {
  worker: Worker;
  /** Each asset's absolute URL, by file name. */
  assets: Record<string, string>;
  /** The error message if the worker never becomes ready. */
  startErrorMessage: string;
  stop(): void;
}

/** `assetsUrl` is a directory that replaces the bundler's copies. */
export function launchWorker(assetsUrl: string | undefined): LaunchedWorker {
  if (typeof Worker === "undefined" || typeof WebAssembly === "undefined")
    throw new PreflightError("internal", UNSUPPORTED_BROWSER);
  let startErrorMessage = formatStartError("worker.js");
  try {
    const assets = locateAssets(assetsUrl);
    const url = assets["worker.js"] as string;
    const { origin } = new URL(url);
    const shim = origin === location.origin ? "" : createShimUrl(url);
    startErrorMessage = formatStartError(
      url,
      shim && `worker-src blob:, and ${origin} in script-src and connect-src`,
    );
    const worker = createWorker(shim || url);
    const stop = () => {
      worker.terminate();
      URL.revokeObjectURL(shim);
    };
    return { worker, assets, startErrorMessage, stop };
  } catch (cause) {
    throw new PreflightError("internal", startErrorMessage, { cause });
  }
}

function formatStartError(url: string, directives?: string): string {
  const policy = `A Content-Security-Policy must allow ${directives || "worker-src 'self'"}.`;
  return `csv-preflight could not start its worker from ${url}. ${MISSING_ASSET_HINT} ${policy}`;
}

function locateAssets(assetsUrl: string | undefined): Record<string, string> {
  const page = globalThis.document?.baseURI ?? location.href;
  const urls = Object.entries(bundledAssets).map(([file, bundled]) => {
    // Vite 7's dev server moves the code, but not the assets, out of the package.
    const url = assetsUrl
      ? assetsUrl + file
      : `${bundled()}`.replace("/.vite/assets/", "/csv-preflight/dist/assets/");
    return [file, new URL(url, page).href];
  });
  return Object.fromEntries(urls);
}

/** A worker must start from the page's own origin, but may then import from another. */
function createShimUrl(url: string): string {
  const script = `import(${JSON.stringify(url)}).catch(() => postMessage("load-failed"))`;
  return URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
}

/** Where the page enforces Trusted Types, a worker's URL must come from a policy. */
let policy: { createScriptURL(url: string): string } | undefined;

function createWorker(url: string): Worker {
  try {
    return new Worker(policy?.createScriptURL(url) ?? url, { type: "module", name: "csv-preflight" });
  } catch (error) {
    if (policy || !(error instanceof TypeError) || !("trustedTypes" in globalThis)) throw error;
    policy = Object(globalThis).trustedTypes.createPolicy("csv-preflight", { createScriptURL: String });
    return createWorker(url);
  }
}
