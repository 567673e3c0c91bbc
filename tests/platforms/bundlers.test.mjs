// The packed package in each bundler, with no configuration that an app wouldn't have anyway.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { openPage } from "../support/browsers.mjs";
import {
  cleanEnvironment,
  createProject,
  packTarball,
  runInDirectory,
  writeFiles,
} from "../support/packed.mjs";
import { createTextHandler, findFreePort, startServer, waitUntil } from "../support/server.mjs";
import { assertSameAsNode, assertScenario, input, scenarioSource } from "./expected.mjs";

const TOOLS = [
  "vite@8.4.6",
  "vite7@npm:vite@7.3.8",
  "webpack@5.114.5",
  "esbuild@0.28.2",
  "next@16.5.3",
  "react@19.3.1",
  "react-dom@19.3.1",
];
const APP = `import { configure } from "csv-preflight";
import "csv-preflight/element";
import * as log from "csv-preflight/log";
import * as upload from "csv-preflight/upload";
import { runScenario } from "./scenario.js";
Object.assign(globalThis, { configure, runScenario, log, upload });`;
const html = (script, kind = 'type="module"') =>
  `<!doctype html><csv-preflight></csv-preflight><script ${kind} src="${script}"></script>`;

cleanEnvironment.NEXT_TELEMETRY_DISABLED = "1";
const project = createProject(
  { "scenario.js": scenarioSource, "main.js": APP, "index.html": html("/main.js") },
  [packTarball(), ...TOOLS],
);
const node = (...args) => runInDirectory(project, process.execPath, ...args);
const page = await openPage("chromium");
after(() => page.close());

async function assertWorks(url) {
  await assertScenario(page, url);
  assert.ok(await page.evaluate(() => !!document.querySelector("csv-preflight").shadowRoot));
}

/** Serves a build below the site's root, as many apps are. */
async function serveBuild(context, directory, routes = {}) {
  const server = await startServer({ "/shop/": join(project, directory), ...routes });
  context.after(server.close);
  return server.url;
}

async function spawnServer(context, ...args) {
  const port = await findFreePort();
  const server = spawn(process.execPath, [...args, "--port", port], {
    cwd: project,
    env: cleanEnvironment,
    stdio: "ignore",
  });
  context.after(() => server.kill());
  const url = `http://127.0.0.1:${port}`;
  await waitUntil(() => fetch(url));
  return url;
}

for (const [name, vite] of [
  ["Vite 8", "node_modules/vite/bin/vite.js"],
  ["Vite 7", "node_modules/vite7/bin/vite.js"],
]) {
  test(`${name}, dev server`, async (context) => {
    await assertWorks(await spawnServer(context, vite, "--force", "--host", "127.0.0.1"));
  });

  test(`${name}, build`, async (context) => {
    node(vite, "build", "--base", "/shop/", "--outDir", "out/vite");
    await assertWorks(`${await serveBuild(context, "out/vite")}/shop/`);
  });
}

test("webpack 5", async (context) => {
  const config = {
    mode: "production",
    entry: "./main.js",
    output: { path: join(project, "out/webpack") },
    performance: false,
  };
  const script = `require("webpack")(${JSON.stringify(config)}, (error, stats) => console.log(error ?? stats.toString("errors-warnings")))`;
  assert.equal(node("--input-type=commonjs", "-e", script).trim(), "webpack compiled successfully");
  await assertWorks(
    await serveBuild(context, "out/webpack", { "/": createTextHandler(html("/shop/main.js", "defer")) }),
  );
});

for (const format of ["esm", "iife"]) {
  test(`esbuild (${format}) copies no assets: the error names the setting, which works`, async (context) => {
    runInDirectory(
      project,
      "npx",
      "--no",
      "--",
      "esbuild",
      "main.js",
      "--bundle",
      `--format=${format}`,
      "--outdir=out/esbuild",
    );
    cpSync(join(project, "node_modules/csv-preflight/dist/assets"), join(project, "out/esbuild/csv"), {
      recursive: true,
    });
    await page.goto(
      await serveBuild(context, "out/esbuild", { "/": createTextHandler(html("/shop/main.js")) }),
    );
    const run = () => page.evaluate((input) => runScenario(input), input);
    await assert.rejects(run(), /configure\(\{ assetsUrl/);
    await page.evaluate(() => configure({ assetsUrl: "/shop/csv" }));
    assertSameAsNode(await run());
  });
}

for (const bundler of ["--turbopack", "--webpack"]) {
  test(`Next.js ${bundler}: rendered on the server, run in the browser and in a route`, async (context) => {
    writeFiles(project, {
      "app/layout.js": "export default ({ children }) => <html><body>{children}</body></html>;",
      "app/page.js": '"use client";\nimport "../main.js";\nexport default () => <csv-preflight />;',
      "app/check/route.js": `import { runScenario } from "../../scenario.js";
        export const POST = async (request) => new Response(await runScenario(await request.json()));`,
    });
    node("node_modules/next/dist/bin/next", "build", bundler);
    const url = await spawnServer(
      context,
      "node_modules/next/dist/bin/next",
      "start",
      "--hostname",
      "127.0.0.1",
    );
    assert.match(await (await fetch(url)).text(), /<csv-preflight/);
    await assertWorks(url);
    assertSameAsNode(
      await (await fetch(`${url}/check`, { method: "POST", body: JSON.stringify(input) })).text(),
    );
  });
}

test("Node", () => {
  const script = `import "./main.js"; process.stdout.write(await runScenario(${JSON.stringify(input)}))`;
  assertSameAsNode(node("--input-type=module", "-e", script));
});

for (const [format, output] of [
  ["esm", "out/server.mjs"],
  ["cjs", "out/server.cjs"],
]) {
  test(`esbuild (${format}) for a server, whose worker threads load from node_modules`, () => {
    writeFiles(project, {
      "server.js": `import { runScenario } from "./scenario.js";
        runScenario(${JSON.stringify(input)}).then((result) => process.stdout.write(result));`,
    });
    const flags = ["--bundle", "--platform=node", `--format=${format}`, `--outfile=${output}`];
    runInDirectory(project, "npx", "--no", "--", "esbuild", "server.js", ...flags);
    assertSameAsNode(node(output));
  });
}
