// Chromium, with a page in which any implementation can be timed on a file from disk.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { launchChromium } from "../../tests/support/browsers.mjs";
import { createTemporaryDirectory } from "../../tests/support/packed.mjs";
import { createTextHandler, root, startServer } from "../../tests/support/server.mjs";

const PAGE =
  '<!doctype html><input id="file" type="file"><script type="module" src="/page/main.js"></script>';

let scripts;

async function bundlePage() {
  const outdir = createTemporaryDirectory();
  const entryPoints = ["main", "worker"].map((name) => join(root, `bench/page/${name}.mjs`));
  await build({ entryPoints, outdir, bundle: true, splitting: true, format: "esm", logLevel: "error" });
  return outdir;
}

/** Calls `callback` with a new browser, and closes it afterwards. `dist` and `baseline` are directories with a build. */
export async function withBrowser({ dist, baseline = dist }, callback, routes = {}) {
  scripts ??= await bundlePage();
  const server = await startServer({
    "/": createTextHandler(PAGE),
    "/page/": scripts,
    "/ours/": dist,
    "/baseline/": baseline,
    "/duckdb/": join(root, "bench/node_modules/@duckdb/duckdb-wasm/dist"),
    ...routes,
  });
  const browser = await launchChromium(["--js-flags=--expose-gc"]);
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    let selectedPath;

    /** Returns `milliseconds`, and the counts that the implementation reported. */
    async function measure(implementation, path, job, countsOutput = false) {
      if (path !== selectedPath) await page.setInputFiles("#file", path);
      selectedPath = path;
      const result = await page.evaluate((it) => globalThis.measure(it), {
        implementation,
        job,
        countsOutput,
      });
      // A Blob holds its memory until it is collected, and is too small an object to trigger a collection.
      if (job?.verb === "convert" || implementation === "element") await page.evaluate(() => globalThis.gc());
      return result;
    }

    return await callback({ browser, page, measure });
  } finally {
    await browser.close();
    server.close();
  }
}

/**
 * Returns a function that returns the peak growth of the page's process in bytes, on Linux only.
 * Chromium has other renderers, for its own interface. The one that grows most holds the page and its workers.
 */
export async function watchRenderers(browser) {
  if (!existsSync("/proc/self/status")) return () => undefined;
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const readStatusBytes = (id, field) =>
    readFileSync(`/proc/${id}/status`, "utf8").match(`${field}:\\s*(\\d+) kB`)[1] * 1024;
  const idle = processInfo
    .filter(({ type }) => type === "renderer")
    .map(({ id }) => [id, readStatusBytes(id, "VmRSS")]);
  return () => Math.max(...idle.map(([id, before]) => readStatusBytes(id, "VmHWM") - before));
}
