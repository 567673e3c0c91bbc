// Each example is installed from the packed package, type-checked, built and used.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { launchChromium } from "../support/browsers.mjs";
import { createProject, runInDirectory, writeFiles } from "../support/packed.mjs";
import { root, startServer } from "../support/server.mjs";
import { choose, echoForm, post } from "./site.mjs";

function filesOf(example) {
  const directory = join(root, "examples", example);
  const own = ["index.html", "package.json", "tsconfig.json", "vite.config.js"];
  const paths = [...own, ...readdirSync(join(directory, "src")).map((name) => `src/${name}`)];
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(directory, path), "utf8")]));
}

for (const [example, component] of [
  ["react", "src/ImportForm.tsx"],
  ["vue", "src/ImportForm.vue"],
]) {
  test(`the ${example} example posts a converted file, and a wrong option is a type error`, async (t) => {
    const files = filesOf(example);
    const project = createProject(files);
    runInDirectory(project, "npm", "run", "build");
    const server = await startServer({ "/": join(project, "dist"), "/import": echoForm });
    const browser = await launchChromium();
    t.after(() => Promise.all([server.close(), browser.close()]));

    const page = await browser.newPage();
    await page.goto(server.url);
    await choose(page, "Email;Seats\nada@example.com;3\nnobody;1\n", "team.csv");
    await page.getByLabel("Leave out 1 row").check();
    const text = '{"email":"ada@example.com","seats":3}\n';
    const posted = await post(page, page.getByRole("button", { name: "Import 1 members" }));
    assert.deepEqual(posted, [{ field: "members", name: "team.ndjson", text }]);

    writeFiles(project, { [component]: files[component].replace("ndjson", "xml") });
    assert.throws(() => runInDirectory(project, "npm", "run", "build"), { stdout: /"xml"/ });
  });
}
