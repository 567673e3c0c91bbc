// Each snippet is saved and run as shown, with the packed package, and must produce the page's download.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { Readable } from "node:stream";
import { before, test } from "node:test";
import serveDirectory from "sirv";
import { auditAccessibility } from "../support/accessibility.mjs";
import { createProject, packTarball, runInDirectory, writeFiles } from "../support/packed.mjs";
import { root, startServer } from "../support/server.mjs";
import { chooseFiles, setUpDemo } from "./demo-page.mjs";

const openDemo = setUpDemo();

const REACT_HOST = {
  "react/index.html":
    '<meta charset="utf-8"><div id="app"></div><script type="module" src="main.jsx"></script>',
  "react/main.jsx": `
    import { createRoot } from "react-dom/client";
    import { ImportForm } from "./ImportForm.jsx";
    const action = (body) => fetch("/", { method: "POST", body });
    createRoot(document.getElementById("app")).render(<ImportForm action={action} />);`,
};

let project;
before(() => {
  project = createProject(REACT_HOST, [packTarball(), "react@19", "react-dom@19", "vite@8"]);
});

/** Chooses `files` in the form that `directory` holds, submits it, and returns the posted file's bytes. */
async function submitForm(browser, directory, { files, consentLabel }) {
  let postedForm;
  const serveFile = serveDirectory(directory, { dev: true });
  const server = await startServer({
    "/": async (request, response) => {
      if (request.method !== "POST") return serveFile(request, response);
      postedForm = await new Response(Readable.toWeb(request), { headers: request.headers }).formData();
      response.end("Received");
    },
  });
  const page = await browser.newPage();
  try {
    await page.goto(server.url);
    await chooseFiles(page, files);
    if (consentLabel) await page.getByLabel(consentLabel).check();
    await page.waitForFunction(() => document.querySelector("csv-preflight").file);
    await Promise.all([
      page.waitForResponse((response) => response.request().method() === "POST"),
      page.getByRole("button", { name: "Upload", exact: true }).click(),
    ]);
    return Buffer.from(await postedForm.get("file").bytes());
  } finally {
    await page.close();
    server.close();
  }
}

/** By tab name: the directory to save the snippet in, and the function that runs it and returns its output. */
const RUNNERS = {
  HTML: { directory: ".", run: (browser, scenario) => submitForm(browser, project, scenario) },
  React: {
    directory: "react",
    run(browser, scenario) {
      runInDirectory(project, "npm", "exec", "--no", "--", "vite", "build", "react");
      return submitForm(browser, join(project, "react/dist"), scenario);
    },
  },
  Script: {
    directory: ".",
    run(_browser, { files }) {
      const outputDirectory = join(project, "output");
      rmSync(outputDirectory, { recursive: true, force: true });
      writeFiles(project, files);
      runInDirectory(project, process.execPath, "convert.mjs");
      return readFileSync(join(outputDirectory, readdirSync(outputDirectory)[0]));
    },
  },
};

/** Returns the page's download, after asserting that every snippet produces the same bytes. */
async function assertSnippetsMatchDownload(demo, scenario) {
  if (scenario.consentLabel) await demo.page.getByLabel(scenario.consentLabel).check();
  const expected = await demo.downloadBytes();
  for (const [tab, { directory, run }] of Object.entries(RUNNERS)) {
    await demo.page.getByRole("button", { name: tab, exact: true }).click();
    const note = await demo.page.getByText(/^Save it as/).innerText();
    const [fileName] = note.match(/(?<=as )\w+\.\w+/);
    const files = { [fileName]: await demo.page.locator("#code").innerText() };
    rmSync(join(project, directory, "schema.json"), { force: true });
    if (note.includes("schema.json")) files["schema.json"] = await demo.downloadBytes("download-schema");
    writeFiles(join(project, directory), files);
    const actual = await run(demo.browser, scenario);
    assert.equal(actual.toString("latin1"), expected.toString("latin1"), `${tab}:\n${files[fileName]}`);
  }
  return String(expected);
}

async function loadSampleFile(demo, buttonName, fileName) {
  await demo.clickButton(buttonName);
  const content = await demo.downloadBytes("download-input");
  assert.deepEqual(content, readFileSync(join(root, "www/samples", fileName)));
  return { [fileName]: content };
}

test("a schema, repairs, an edit and skipped rows, as a spreadsheet", async (t) => {
  const demo = await openDemo(t);
  await demo.page.getByLabel("Output").selectOption("spreadsheet");
  const files = await loadSampleFile(demo, "Broken quotes", "broken-quotes.csv");
  await demo.editCell("Lightning", "Decor");
  await demo.waitForResult("6 of 24 rows rejected.");
  const output = await assertSnippetsMatchDownload(demo, { files, consentLabel: "Leave out 6 rows" });
  assert.match(output, /^\ufeffsku,.*LM20533,Pendant Light,Decor,/s);
});

test("an inferred schema and an answer with a non-ASCII id, as JSON", async (t) => {
  const demo = await openDemo(t);
  await demo.page.getByLabel("Output").selectOption("json");
  await demo.page.getByLabel("Rows with errors").selectOption("block");
  const files = await loadSampleFile(demo, "European export", "commandes.csv");
  await demo.page.getByRole("radio", { name: /^Month/ }).check();
  await demo.page.getByLabel("Language").selectOption("de");
  await demo.waitForResult("60 rows accepted");
  const output = await assertSnippetsMatchDownload(demo, { files });
  assert.equal(JSON.parse(output)[0]["Commandé le"], "2026-03-02");
});

test("an inferred schema with an unanswered question", async (t) => {
  const demo = await openDemo(t);
  const files = { "data.csv": "name,due\nAda,01/02/2026\nAlan,03/04/2026\n" };
  await chooseFiles(demo.page, files);
  await demo.waitForResult("1 open question.");
  const output = await assertSnippetsMatchDownload(demo, { files });
  assert.equal(output, "name,due\r\nAda,01/02/2026\r\nAlan,03/04/2026\r\n");
});

test("an archive of three dialects", async (t) => {
  const demo = await openDemo(t);
  const files = await loadSampleFile(demo, "Zip archive", "warehouses.zip");
  const output = await assertSnippetsMatchDownload(demo, { files, consentLabel: "Leave out 1 row" });
  assert.equal(output.trimEnd().split("\r\n").length, 1 + 119);
});

test("several files, matched and extra columns, and an edit that looks like code", async (t) => {
  const demo = await openDemo(t);
  const schema = {
    fields: [
      { name: "person", constraints: { minLength: 2 } },
      { name: "age", type: "integer" },
    ],
  };
  await demo.editor.fill(JSON.stringify(schema));
  await demo.page.waitForFunction(() => document.querySelector("csv-preflight").schema);
  const files = {
    "a [1].csv": "name,age,spare\nX,36,x\nAlan,41,y\n",
    "b's $&.csv": "name;age;spare\nGrace;85;z\nEdsger;72;z\n",
  };
  await chooseFiles(demo.page, files);
  await demo.page.getByRole("combobox", { name: "person" }).selectOption("name");
  await demo.clickButton("Confirm columns");
  await demo.editCell("X", "</script><!-- `$' \\  é");
  await demo.waitForResult("4 rows accepted");
  const output = await assertSnippetsMatchDownload(demo, { files });
  assert.equal(output, "person,age\r\n</script><!-- `$' \\  é,36\r\nAlan,41\r\nGrace,85\r\nEdsger,72\r\n");
});

test("a split column and matched values", async (t) => {
  const demo = await openDemo(t);
  const { page } = demo;
  const files = await loadSampleFile(demo, "Their columns", "contacts.csv");
  await page.getByRole("combobox", { name: "First name" }).selectOption("Split a column…");
  await page.getByLabel("Column to split").selectOption("Full Name");
  await page.getByRole("combobox", { name: "Last name" }).selectOption("Split a column…");
  await demo.clickButton("Confirm columns");
  await page.getByLabel("Aktiv (4 rows)").selectOption("Active");
  await page.getByLabel("Prospect (2 rows)").selectOption("Lead");
  await demo.clickButton('Did you mean "Closed"?');
  await auditAccessibility(page, "demo-mapping");
  await demo.clickButton("Confirm values");
  await demo.waitForResult("12 rows accepted");
  await page.getByRole("heading", { name: "Last name" }).waitFor();
  const output = await assertSnippetsMatchDownload(demo, { files });
  assert.match(
    output,
    /^first_name,last_name,email,status,seats\r\n.*\r\nTomás,de la Vega,tomas@example.com,active,3\r\n/,
  );
});

test("the code for any file reads another dialect, without this file's edits", async (t) => {
  const demo = await openDemo(t);
  await demo.clickButton("Broken quotes");
  await demo.editCell("Lightning", "Decor");
  await demo.waitForResult("6 of 24 rows rejected.");
  await demo.page.getByLabel("Code for").selectOption("any");
  writeFiles(project, {
    "index.html": await demo.page.locator("#code").innerText(),
    "schema.json": await demo.downloadBytes("download-schema"),
  });
  const header = "sku,name,category,price,stock,added,notes";
  const rows = [1, 2, 3, 4].map((number) => `A${number},Lamp,Lighting,5,1,2026-01-31,new`);
  const files = { "other.csv": [header, ...rows].join("\n").replaceAll(",", ";") };
  assert.equal(
    String(await submitForm(demo.browser, project, { files })),
    [header, ...rows, ""].join("\r\n"),
  );
});
