// Parses a batch and validates its rows again, because a client's own validation proves nothing.

import { outputSchema, validateRows } from "csv-preflight";
import { formatMessage } from "csv-preflight/review";
import { HttpError } from "./http-error.mjs";
import productSchema from "./public/products.schema.json" with { type: "json" };

/** The most fractional digits in a PostgreSQL `numeric`. */
const MAX_NUMERIC_SCALE = 16_383;

/** By issue code. The package's own messages for these speak of rows of the batch, and not of lines. */
const SHAPE_PROBLEMS = {
  "not-a-row": () => "is not an object with a value for each field.",
  "unknown-property": ({ column }) => `has the property "${column}", which the schema lacks.`,
  "nested-value": ({ column }) => `has an array or object in "${column}", which expects a single value.`,
};

const isNumeric = ({ type }) => type === "number" || type === "integer";

// Rows arrive normalised, so the schema's constraints apply but its input formats do not.
// Numbers stay strings from the request to the database, because a double would round them.
const normalizedSchema = await outputSchema(productSchema);
const schema = {
  ...normalizedSchema,
  fields: normalizedSchema.fields.map((field) => (isNumeric(field) ? { ...field, as: "string" } : field)),
};

/** Returns `{ row, line, file }` for each record of `ndjson`, with its `data` or the `reason` why it failed. */
export async function validateBatch(ndjson) {
  const records = parseBatch(ndjson);
  const report = await validateRows(
    records.map(({ values }) => values),
    { schema, maxIssues: Infinity },
  );
  const errors = report.issues.filter(({ severity }) => severity === "error");
  // The `line` of an issue from validateRows is the record's position in the batch, from 1.
  const errorsByPosition = Map.groupBy(errors, ({ line }) => line);
  if (errorsByPosition.has(null)) throw new HttpError(422, errorsByPosition.get(null)[0].message);

  const acceptedRows = report.rows.values();
  return records.map(({ values, ...location }, index) => {
    const reasons = errorsByPosition.get(index + 1)?.map((issue) => describeIssue(issue, records));
    if (reasons) return { ...location, reason: sanitizeText(reasons.join(" ")) };
    const data = acceptedRows.next().value;
    const reason = findStorageError(data);
    return reason ? { ...location, reason: `Line ${formatLine(location)} ${reason}` } : { ...location, data };
  });
}

function parseBatch(ndjson) {
  const lines = ndjson.match(/[^\r\n]+/g);
  if (!lines) throw new HttpError(400, "The batch has no rows.");
  const rowNumbers = new Set();
  return lines.map((json, index) => {
    const { row, line, file, values } = parseRecord(json) ?? {};
    if (![row, line].every(Number.isSafeInteger) || rowNumbers.has(row)) {
      const expected = '{ "row", "line", "values" }, with a unique "row"';
      throw new HttpError(400, `Record ${index + 1} of the request body must be ${expected}.`);
    }
    rowNumbers.add(row);
    return { row, line, file: typeof file === "string" ? sanitizeText(file) : undefined, values };
  });
}

/** Numbers in `values` keep their source text. Returns `undefined` for invalid JSON. */
function parseRecord(json) {
  const keepDigits = (_key, value, { source }) => (typeof value === "number" ? source : value);
  try {
    return { ...JSON.parse(json), values: JSON.parse(json, keepDigits).values };
  } catch {
    return undefined;
  }
}

function formatLine({ line, file }) {
  return file ? `${line} of ${file}` : `${line}`;
}

/** The issue's message, with each position in the batch replaced by the line in the user's file. */
function describeIssue(issue, records) {
  const locate = (position) => formatLine(records[position - 1]);
  const line = locate(issue.line);
  if (Object.hasOwn(SHAPE_PROBLEMS, issue.code)) return `Line ${line} ${SHAPE_PROBLEMS[issue.code](issue)}`;
  const { firstLine } = issue.details;
  return formatMessage({
    ...issue,
    line,
    details: { ...issue.details, firstLine: firstLine && locate(firstLine) },
  });
}

/** A value that PostgreSQL rejects would fail its whole transaction on every attempt. */
function findStorageError(data) {
  for (const field of schema.fields) {
    const value = data[field.name];
    if (typeof value !== "string") continue;
    if (value.includes("\0")) return `has a NUL character in column "${field.name}". Remove it.`;
    if (isNumeric(field) && !fitsNumeric(value)) {
      return `has more digits in column "${field.name}" than the database can store. Round the number.`;
    }
  }
}

function fitsNumeric(text) {
  const [, fraction = "", exponent = 0] = text.match(/^[^.e]*(?:\.(\d*))?(?:e(.+))?$/i);
  return Math.abs(fraction.length - exponent) <= MAX_NUMERIC_SCALE;
}

/** Replaces the characters that a PostgreSQL `text` cannot hold. */
function sanitizeText(text) {
  return text.toWellFormed().replaceAll("\0", "\ufffd");
}
