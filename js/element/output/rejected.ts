/** Writes the rejected rows as a file, with translated reasons. */

import type { Review, ReviewedRow } from "../../review/index.ts";
import { quotedRecord, writeRejectedWorkbook, writeWithReasons } from "../../review/reasons.ts";
import type { Translator } from "../texts/translator.ts";

const ROWS_PER_CHUNK = 1000;

/** Falls back to CSV if a workbook cannot hold the rows, or if its writer cannot be loaded. */
export function writeRejectedRows(
  review: Review,
  translator: Translator,
  isWorkbook: boolean,
): Promise<Blob> {
  const writeAsCsv = () => writeCsv(review, translator);
  return isWorkbook ? writeWorkbook(review, translator).catch(writeAsCsv) : writeAsCsv();
}

/** Passes the rejected rows to `serialize` in chunks, with the messages of their issues translated. */
async function serializeRows(
  review: Review,
  translator: Translator,
  serialize: (rows: ReviewedRow[]) => string,
): Promise<Blob[]> {
  const errors = review.rows("errors");
  const translateRow = (row: ReviewedRow) => ({
    ...row,
    issues: row.issues?.map((issue) => ({
      ...issue,
      message: translator.translateFinding("issues", { ...issue, line: row.line }),
    })),
  });
  const parts: Blob[] = [];
  for (let start = 0; start < errors.length; start += ROWS_PER_CHUNK) {
    const rows = await errors.slice(start, start + ROWS_PER_CHUNK);
    parts.push(new Blob([serialize(rows.map(translateRow))]));
  }
  return parts;
}

const translateAnnotations = (translator: Translator) =>
  (["file", "line", "reason"] as const).map((key) => translator.translate(key));

async function writeWorkbook(review: Review, translator: Translator): Promise<Blob> {
  const { schema, settings } = review.report;
  const description = {
    schema,
    settings,
    hasSeveralFiles: settings.files !== undefined,
    annotations: translateAnnotations(translator),
    longCellReason: translator.translate("longCellReason"),
  };
  const pages = await serializeRows(review, translator, (rows) => JSON.stringify({ rows }));
  return writeRejectedWorkbook(description, pages);
}

async function writeCsv(review: Review, translator: Translator): Promise<Blob> {
  const { settings, schema } = review.report;
  // A derived value follows its operands when the file is read again.
  const derivedNames = new Set(schema.fields.filter(({ derive }) => derive).map(({ name }) => name));
  const columns = [...review.report.columns.entries()].filter(([, { name }]) => !derivedNames.has(name));
  const firstAnnotation = settings.files === undefined ? 1 : 0;
  const formatRecord = ({ file, line, text, cells, issues = [] }: ReviewedRow) => {
    const annotations = [file ?? "", `${line}`, issues.map(({ message }) => message).join(" ")];
    // A record that could not be split is written to the first column.
    const typed = columns.map(([index], position) => (cells ? cells[index] : [text][position]) ?? "");
    return quotedRecord([...annotations.slice(firstAnnotation), ...typed]);
  };
  return writeWithReasons(
    translateAnnotations(translator).slice(firstAnnotation),
    columns.map(([, { name }]) => ({ name })),
    await serializeRows(review, translator, (rows) => rows.map(formatRecord).join("")),
  );
}
