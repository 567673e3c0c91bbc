// Generates code that runs as shown, and produces the same file as the page's download.

const INDENT = "  ";
const MAX_INLINE_LENGTH = 56;
const SCHEMA_IMPORT = 'import schema from "./schema.json" with { type: "json" };';

/** A JavaScript string literal that is also safe in an HTML script element. */
function formatString(text) {
  return JSON.stringify(text).replace(/<(?=[!/]|script)/gi, "\\u003c");
}

function formatKey(key) {
  // In an object literal, only a computed `__proto__` key defines a property.
  if (key === "__proto__") return '["__proto__"]';
  return /^[a-z]\w*$/i.test(key) ? key : formatString(key);
}

function formatValue(value) {
  if (typeof value === "string") return formatString(value);
  if (typeof value !== "object" || value === null) return String(value);
  const isArray = Array.isArray(value);
  const members = isArray ? value.map(formatValue) : formatProperties(value);
  const inline = isArray ? `[${members.join(", ")}]` : `{ ${members.join(", ")} }`;
  if (inline.length <= MAX_INLINE_LENGTH) return inline;
  return `${inline[0]}\n${indentLines(members.map((member) => `${member},`))}\n${inline.at(-1)}`;
}

function formatProperties(object) {
  const isEmpty = (value) => value === undefined || ["[]", "{}"].includes(JSON.stringify(value));
  return Object.entries(object)
    .filter(([key, value]) => key === "missingValues" || !isEmpty(value))
    .map(([key, value]) => `${formatKey(key)}: ${formatValue(value)}`);
}

/** Joins the lines, leaving out those that are `false` or `undefined`. */
function joinLines(lines) {
  return lines.filter((line) => typeof line === "string").join("\n");
}

function indentLines(lines, depth = 1) {
  return joinLines(lines).replaceAll(/(^|\n)(?=[^\n])/g, `$1${INDENT.repeat(depth)}`);
}

/** The options as an object literal, or `undefined` if there are none. */
function formatOptions(generalProperties, reportSettings = {}) {
  // The page's own controls set these two. Everything else in a report's settings repeats the run.
  const { format, onInvalid, ...fileSettings } = reportSettings;
  const addComma = (property) => `${property},`;
  const fileLines = formatProperties(fileSettings).map(addComma);
  const lines = [
    ...generalProperties.map(addComma),
    ...(fileLines.length > 0 ? ["// This file's format, answers and edits:", ...fileLines] : []),
  ];
  return lines.length > 0 ? `{\n${indentLines(lines)}\n}` : undefined;
}

function formatElementOptions({ format, reportSettings }) {
  return formatOptions(formatProperties({ format: format === "csv" ? undefined : format }), reportSettings);
}

function listAttributes({ invalidRows, language }, ...otherAttributes) {
  return [
    'name="file"',
    ...otherAttributes,
    invalidRows === "skip" && 'invalid-rows="skip"',
    language !== "en" && `lang="${language}"`,
    "multiple",
    "required",
  ];
}

function generateHtml(configuration) {
  const options = formatElementOptions(configuration);
  return joinLines([
    "<!doctype html>",
    '<meta charset="utf-8">',
    "<!-- No bundler needed: run npm install csv-preflight,",
    "     and serve this directory over HTTP. -->",
    '<script type="importmap">',
    '{ "imports": { "csv-preflight/element":',
    '  "./node_modules/csv-preflight/dist/browser/element.js" } }',
    "</script>",
    "",
    '<form method="post" enctype="multipart/form-data">',
    "  <csv-preflight",
    indentLines(listAttributes(configuration, configuration.hasSchema && 'schema="schema.json"'), 2),
    "  ></csv-preflight>",
    "  <button>Upload</button>",
    "</form>",
    "",
    '<script type="module">',
    '  import "csv-preflight/element";',
    options && indentLines(["", `document.querySelector("csv-preflight").options = ${options};`]),
    "</script>",
  ]);
}

function generateReact(configuration) {
  const { hasSchema } = configuration;
  const options = formatElementOptions(configuration);
  return joinLines([
    "// React 19, with a bundler such as Vite.",
    'import "csv-preflight/element/react";',
    hasSchema && SCHEMA_IMPORT,
    options && `\nconst options = ${options};`,
    "",
    "export function ImportForm({ action }) {",
    "  return (",
    "    <form action={action}>",
    "      <csv-preflight",
    indentLines(
      listAttributes(configuration, hasSchema && "schema={schema}", options && "options={options}"),
      4,
    ),
    "      />",
    "      <button>Upload</button>",
    "    </form>",
    "  );",
    "}",
  ]);
}

function generateScript({ hasSchema, format, invalidRows, reportSettings, fileNames = ["data.csv"] }) {
  const general = formatProperties({ format, onInvalid: invalidRows === "skip" ? "skip" : undefined });
  const options = formatOptions(hasSchema ? ["schema", ...general] : general, reportSettings);
  return joinLines([
    "// Run npm install csv-preflight, then node convert.mjs.",
    'import { mkdir, writeFile } from "node:fs/promises";',
    'import { openAsBlob } from "node:fs";',
    'import { convert } from "csv-preflight";',
    hasSchema && SCHEMA_IMPORT,
    "",
    "// In a browser, pass the files of an input instead.",
    "const files = [];",
    `for (const name of ${formatValue(fileNames)}) {`,
    "  files.push(new File([await openAsBlob(name)], name));",
    "}",
    "",
    `const { blob, report } = await convert(files, ${options});`,
    "",
    "for (const issue of report.issues) console.log(issue.message);",
    'await mkdir("output", { recursive: true });',
    `await writeFile("output/clean.${format === "spreadsheet" ? "csv" : format}", blob.stream());`,
  ]);
}

const GENERATORS = { html: generateHtml, react: generateReact, script: generateScript };

/** `configuration` holds the page's settings, `hasSchema`, `fileNames` and a report's `reportSettings`. */
export function generateSnippet(kind, configuration) {
  return `${GENERATORS[kind](configuration)}\n`;
}
