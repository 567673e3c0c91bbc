/** Runs the engine on a single row, which takes a few milliseconds however large the file is. */

import { type Field, type Options, type PreviewLine, validateCells } from "../../index.ts";
import { formatMessage, type ReviewedRow, type RowIssue, review } from "../../review/index.ts";
import { getFileSettings, getHeaderLines } from "./file-preview.ts";
import { type CheckResult, isRowWarning } from "./result.ts";

/** Returns the options that validate values. `checkRows` is omitted, since it may call a server. */
function getValidationOptions({ options }: CheckResult): Options {
  const { schema, inferTypes, fields, datePatterns, arraySeparator, region, strict, valueMap } = options;
  const hooks = { converters: options.converters, rowSchema: options.rowSchema };
  return { schema, inferTypes, fields, datePatterns, arraySeparator, region, strict, valueMap, ...hooks };
}

async function checkSingleRow(
  text: string,
  options: Options,
  sourceRow: ReviewedRow,
): Promise<ReviewedRow | undefined> {
  const checked = await review(new File([text], sourceRow.file ?? ""), options);
  const rows = checked.rows("all");
  const [row] = await rows.slice(0, 1);
  if (!row || rows.length > 1) return undefined;
  // Foreign keys can't be resolved in a single row, and its line number differs from that in the file.
  const relocate = (issue: RowIssue) => ({
    ...issue,
    message: formatMessage({ ...issue, line: sourceRow.line }),
  });
  const issues = row.issues?.filter(({ code }) => code !== "foreign-key").map(relocate);
  return {
    ...row,
    file: sourceRow.file,
    line: sourceRow.line,
    issues,
    warnings: row.warnings?.map(relocate),
  };
}

/** Returns the `fields` that fix the types inferred from the whole file, which one row cannot show. */
function getInferredFields({ options, report }: CheckResult): Options["fields"] {
  // A value's format comes from the `answers` of its own file, and an edit with a fraction widens an integer column.
  const toPartial = ({ name, decimalChar, groupChar, format, ...field }: Field): Partial<Field> => ({
    ...field,
    type: field.type === "integer" && !field.as && !field.categories ? "number" : field.type,
    format: format?.includes("%") ? undefined : format,
    ...options.fields?.[name],
  });
  return Object.fromEntries(report.schema.fields.map((field) => [field.name, toPartial(field)]));
}

interface CellResult {
  issues: RowIssue[];
  warnings: RowIssue[];
  /** The row's output, unless it was rejected. */
  values: Record<string, unknown> | undefined;
}

export async function checkCells(
  outcome: CheckResult,
  { file, line, cells }: ReviewedRow,
  signal: AbortSignal,
): Promise<CellResult> {
  const { options, report } = outcome;
  const entries = report.columns.flatMap(({ name, index }, position) =>
    index === null ? [] : [[name, cells?.[position] ?? ""]],
  );
  const { answers, datePatterns } = getFileSettings(report, file);
  const { issues, head } = await validateCells(Object.fromEntries(entries), {
    ...getValidationOptions(outcome),
    ...(!options.schema && { fields: getInferredFields(outcome) }),
    datePatterns: { ...options.datePatterns, ...datePatterns },
    answers,
    extraColumns: "keep",
    file,
    line,
    signal,
  });
  const own = issues.filter((issue) => issue.line === line);
  return {
    issues: own.filter(({ severity }) => severity === "error"),
    warnings: own.filter(isRowWarning),
    values: head[0],
  };
}

/** Builds a file that consists of the header of the row's own file and `row.text`. */
function buildSingleRowFile(
  outcome: CheckResult,
  topLines: PreviewLine[],
  row: ReviewedRow,
): [string, Options] {
  const { edits, encoding, glob, minRows, failOn, ...settings } = getFileSettings(outcome.report, row.file);
  const count = getHeaderLines(settings.header).at(-1) ?? 0;
  const above = Array.from(
    { length: count },
    (_, index) => topLines.find(({ line }) => line === index + 1)?.text ?? "",
  );
  const text = [...above, row.text, ""].join(settings.lineEnd ?? "\n");
  const options = { ...settings, headerCase: outcome.options.headerCase, ...getValidationOptions(outcome) };
  // Foreign keys would read the tables in `references` again for each edit.
  const schema = outcome.options.schema && { ...outcome.options.schema, foreignKeys: undefined };
  return [text, { ...options, schema }];
}

export function checkText(
  outcome: CheckResult,
  topLines: PreviewLine[],
  row: ReviewedRow,
  signal: AbortSignal,
) {
  const [text, options] = buildSingleRowFile(outcome, topLines, row);
  return checkSingleRow(text, { ...options, signal }, row);
}
