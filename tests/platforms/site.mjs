// A page with no bundler, which imports the installed package by URL.

import { join } from "node:path";
import { createProject } from "../support/packed.mjs";
import { createTextHandler, startServer } from "../support/server.mjs";

export const installed = join(createProject(), "node_modules/csv-preflight/dist");

/** Nothing is allowed but what the docs ask for. */
export const STRICT_POLICY =
  "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self'; connect-src 'self'";

/** The page sets `preflight` to the package, `runScenario` if `scenario` is given, and `violations` of its policy. */
export async function serveSite(context, { policy = STRICT_POLICY, from = "", scenario = "", routes } = {}) {
  const entry = `${from}/package/browser/index.js`;
  const script = (source) =>
    createTextHandler(source.replace('"csv-preflight"', `"${entry}"`), "text/javascript");
  const main = `import * as preflight from "csv-preflight";
    import * as scenario from "/scenario.js";
    ${scenario && `import "${from}/package/browser/element.js";`}
    Object.assign(globalThis, { preflight, violations: [] }, scenario);
    addEventListener("securitypolicyviolation", ({ blockedURI }) => {
      if (!blockedURI.endsWith("/favicon.ico")) violations.push(blockedURI);
    });`;
  const server = await startServer(
    {
      "/": createTextHandler(
        '<!doctype html><form><input type="file"></form><script type="module" src="/main.js"></script>',
      ),
      "/main.js": script(main),
      "/scenario.js": script(scenario),
      "/package/": installed,
      ...routes,
    },
    { "content-security-policy": policy },
  );
  context.after(server.close);
  return server;
}
