// Connects the page to the element, through the package's public interface only.

import "csv-preflight/element";
import { preload } from "csv-preflight";
import { renderCode } from "./code-pane.js";
import { renderDecisionList } from "./decision-list.js";
import { copyText, downloadFile, getById, setPressedButton } from "./dom.js";
import { renderFigures } from "./figures.js";
import { ColumnProfile } from "./profile.js";
import { renderResultBar } from "./result-bar.js";
import { RetainedDecisions } from "./retained-decisions.js";
import { loadSample } from "./samples.js";
import { connectSchemaEditor } from "./schema-editor.js";
import { SchemaStore } from "./schema-store.js";
import { connectSettings, readSettings } from "./settings.js";

const element = document.querySelector("csv-preflight");
const sampleButtons = document.querySelectorAll("[data-sample]");
const snippetButtons = document.querySelectorAll("[data-snippet]");
const schemaStore = new SchemaStore();
const profile = new ColumnProfile((name, type) => schemaStore.setFieldType(name, type));
let decisions = new RetainedDecisions();
/** The detail of the last `preflight` event for the current source. */
let lastCheck;
/** The button of the sample that is loading, unless a later choice has superseded it. */
let pendingSampleButton;

/** Passes the page's state to the element, which starts a check only if something differs. */
function configureElement() {
  const { format, invalidRows, language } = readSettings();
  const { schema } = schemaStore.state;
  if (JSON.stringify(schema) !== JSON.stringify(element.schema)) decisions.recordSchemaChange();
  element.schema = schema;
  element.options = { format, ...decisions.toOptions(schema) };
  element.setAttribute("invalid-rows", invalidRows);
  element.lang = language;
}

function renderPage() {
  const { codeScope, ...settings } = readSettings();
  const isCurrent = Boolean(element.report) || lastCheck?.report === null;
  getById("download-file").disabled = !element.file;
  getById("download-hint").hidden = Boolean(element.file);
  getById("download-report").disabled = !element.report;
  renderResultBar({
    hasFile: Boolean(element.source),
    check: isCurrent ? lastCheck : undefined,
    schemaState: schemaStore.state,
  });
  const { schema } = schemaStore.state;
  const { schema: usedSchema, ...fileSettings } = (codeScope === "file" && lastCheck?.report?.settings) || {};
  // Splitting or combining columns rewrites the schema, and the code for this file needs that one.
  const isRewritten = Boolean(schema && usedSchema) && JSON.stringify(usedSchema) !== JSON.stringify(schema);
  renderCode(document.querySelector("[data-snippet][aria-pressed=true]").dataset.snippet, {
    ...settings,
    hasSchema: Boolean(schema) && !isRewritten,
    fileNames: element.source?.map(({ name }) => name),
    reportSettings: isRewritten ? { schema: usedSchema, ...fileSettings } : fileSettings,
  });
}

function updatePage() {
  configureElement();
  renderPage();
}

function showDecisions() {
  renderDecisionList(decisions, () => {
    updatePage();
    showDecisions();
    element.focus();
  });
}

/** Discards all that belongs to the previous source. */
function resetSourceState(sampleButton) {
  pendingSampleButton = undefined;
  lastCheck = undefined;
  decisions = new RetainedDecisions();
  getById("sample-status").textContent = "";
  setPressedButton(sampleButtons, sampleButton);
  renderFigures();
  showDecisions();
  profile.clear();
  schemaStore.setInferredSchema(undefined);
}

async function selectSample(button) {
  pendingSampleButton = button;
  if (button.ariaBusy) return;
  button.ariaBusy = true;
  getById("sample-status").textContent = "";
  try {
    // The engine is loaded first, so that the duration shown is that of the check alone.
    const [{ file, schema }] = await Promise.all([loadSample(button.dataset.sample), preload()]);
    if (pendingSampleButton !== button) return;
    element.source = file;
    resetSourceState(button);
    schemaStore.useSampleSchema(schema);
  } catch (error) {
    getById("sample-status").textContent = `The sample could not be loaded. ${error.message}`;
  } finally {
    button.ariaBusy = null;
  }
}

function handleCheck({ detail }) {
  const optionsBefore = JSON.stringify(element.options);
  if (detail.report) decisions.recordReport(detail.report);
  const mustRestart = detail.error?.code === "options" && decisions.recordOptionsError();
  if (mustRestart) element.source = [...element.source];
  configureElement();
  showDecisions();
  // Restoring discarded decisions has started another check, which supersedes this one.
  if (mustRestart || JSON.stringify(element.options) !== optionsBefore) return renderPage();

  const isNewReport = !detail.report || detail.report !== lastCheck?.report;
  lastCheck = detail;
  if (detail.report && !schemaStore.state.schema) schemaStore.setInferredSchema(detail.report.schema);
  renderFigures(element.source, detail);
  if (isNewReport) profile.update(element.source, detail.report);
  renderPage();
}

element.addEventListener("pick", () => {
  resetSourceState();
  schemaStore.dropSampleSchema();
});
element.addEventListener("change", renderPage);
element.addEventListener("preflight", handleCheck);
schemaStore.addEventListener("change", updatePage);

getById("download-file").addEventListener("click", () => element.file && downloadFile(element.file));
getById("download-input").addEventListener("click", () => downloadFile(element.source[0]));
getById("download-report").addEventListener("click", () => {
  if (element.report) downloadFile(new File([JSON.stringify(element.report, null, 2)], "report.json"));
});
getById("show-file").addEventListener("click", () => {
  element.scrollIntoView({ block: "start" });
  element.focus({ preventScroll: true });
});
for (const button of sampleButtons) button.addEventListener("click", () => selectSample(button));
for (const button of snippetButtons) {
  button.addEventListener("click", () => {
    setPressedButton(snippetButtons, button);
    renderPage();
  });
}
for (const button of document.querySelectorAll("[data-copy]")) {
  button.addEventListener("click", () =>
    copyText(getById(button.dataset.copy), button.querySelector("[data-label]")),
  );
}

connectSchemaEditor(schemaStore);
connectSettings(updatePage);
schemaStore.loadSavedState();
