// Shows the generated code, and the files that it needs.

import { createElement, getById } from "./dom.js";
import { generateSnippet } from "./snippets.js";

const FILE_NAMES = { html: "index.html", react: "ImportForm.jsx", script: "convert.mjs" };
/** Past this length the code is plain text, because thousands of token elements would block the page. */
const MAX_HIGHLIGHTED_LENGTH = 50_000;
const TOKEN_PATTERN =
  /("(?:[^"\\\n]|\\.)*"|\/\/.*|<!--[^>]*>|<\/?[\w-]+|\b(?:import|from|with|export|function|return|const|await|new|for|of)\b)/;

/** Odd indexes of a split by TOKEN_PATTERN hold the tokens. */
function highlightToken(text, index) {
  if (index % 2 === 0) return text;
  const className = text.startsWith('"') ? "string" : /^(\/\/|<!--)/.test(text) ? "comment" : "keyword";
  return createElement("span", { className }, text);
}

export function renderCode(kind, configuration) {
  const code = generateSnippet(kind, configuration);
  // Replacing equal code would clear the user's selection.
  if (getById("code").textContent !== code) {
    const nodes =
      code.length > MAX_HIGHLIGHTED_LENGTH ? [code] : code.split(TOKEN_PATTERN).map(highlightToken);
    getById("code").replaceChildren(...nodes);
  }
  const inlineNote = configuration.reportSettings?.schema
    ? ". Its schema includes this file's split, combined and constant columns."
    : ". It infers the types; edit the schema to enforce them.";
  const schemaNote = configuration.hasSchema
    ? ", beside schema.json from the schema's Download button."
    : inlineNote;
  getById("code-note").textContent = `Save it as ${FILE_NAMES[kind]}${schemaNote}`;
  getById("download-input").hidden = configuration.fileNames?.length !== 1;
}
