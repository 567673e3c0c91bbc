/** The user's decisions about a file. The value is immutable, so undo is a stack of earlier values. */

import type { Edit, Options, Schema, Settings } from "../../index.ts";
import type { RowLocation } from "../../review/index.ts";
import { asRenderableSchema } from "../schema/fields.ts";
import { isFormula, type Matching, renameColumns, rewritesSchema } from "../schema/formula.ts";
import { rewriteSchema } from "../schema/rewrite.ts";
import { mergeValueMaps, type ValueMap } from "../schema/value-map.ts";
import { transcode } from "./transcode.ts";

export type FileFormat = Pick<Settings, "delimiter" | "encoding" | "header" | "sheet">;

/** An edit with its context, so that it can be applied under another format or to another file version. */
export interface UserEdit extends Edit {
  /** The index of `column` in the file. */
  columnIndex?: number | null;
  /** The record as it is in the file, before any edit. Absent for a replacement in a whole column. */
  rowText?: string;
  /** The settings under which `rowText`, `text` and `from` were read. */
  encoding?: string;
  delimiter?: string;
}

export interface Decisions {
  /** The format of the single file or, under `files`, of each of several. */
  format: FileFormat & { files?: Record<string, FileFormat> };
  /** The confirmed matching of each file. */
  columns?: Record<string, Matching> | undefined;
  /** The engine refused a matching with formulas, so the user must confirm another, even if the names all match. */
  hasRefusedMatching?: boolean;
  values?: ValueMap | undefined;
  answers: Record<string, string>;
  edits: readonly UserEdit[];
}

/** The app's options, with its schema loaded. */
export type AppOptions = Options & { schema: Schema | undefined };

/** The key in `columns` if the source is a single file. */
export const SINGLE_FILE_KEY = "";

export const NO_DECISIONS: Decisions = { format: {}, answers: {}, edits: [] };

export function isSameRow(one: Partial<RowLocation>, other: RowLocation): boolean {
  return one.line === other.line && (one.file ?? null) === (other.file ?? null);
}

export function getRowLocation({ file, line }: RowLocation): RowLocation {
  return file ? { file, line } : { line };
}

/** Merges the user's decisions into the app's options. `edits` comes from `resolveEdits`. */
export function applyDecisions(
  options: AppOptions,
  { format, columns, values, answers }: Decisions,
  edits: Edit[] = [],
): Options {
  const appSchema = asRenderableSchema(options.schema);
  let { schema, fields } = options;
  const matches = Object.entries(columns ?? {}).flatMap(([file, matching]) => {
    if (!appSchema) return [];
    const rewritten = rewriteSchema(appSchema, matching);
    if (rewritesSchema(matching))
      [schema, fields] = [rewritten.schema, omitDefaults(options.fields, matching)];
    return [...rewritten.columnsByField].map(([field, column]) => [
      `${file && `${file}:`}column:${field}`,
      column,
    ]);
  });
  const files = Object.entries(format.files ?? {}).map(([name, own]) => [
    name,
    { ...options.files?.[name], ...own },
  ]);
  return {
    ...options,
    ...format,
    schema,
    fields,
    ...(values && { valueMap: mergeValueMaps(options.valueMap, values) }),
    ...(format.files && { files: { ...options.files, ...Object.fromEntries(files) } }),
    ...(columns && { extraColumns: options.extraColumns ?? "ignore" }),
    answers: { ...options.answers, ...answers, ...Object.fromEntries(matches) },
    edits: [...(options.edits ?? []), ...edits],
  };
}

/** A `default` in the option `fields` would override the value that the user gave to all rows. */
function omitDefaults(fields: Options["fields"], { sources }: Matching): Options["fields"] {
  const entries = Object.entries(fields ?? {}).map(([name, partial]) => {
    const [source, { default: _, ...rest }] = [sources[name], partial];
    return [name, isFormula(source) && source.kind === "constant" ? rest : partial];
  });
  return fields && Object.fromEntries(entries);
}

/**
 * Edits are always kept. Another delimiter or header produces other columns, so it resets the matching and the
 * answers of that file. `oldEncoding` is the encoding that the file was read with so far.
 */
export function withFormat(
  decisions: Decisions,
  change: FileFormat,
  file?: string,
  oldEncoding?: string,
): Decisions {
  const { format, answers } = decisions;
  const prefix = file === undefined ? "" : `${file}:`;
  const convertName = (name: string) => transcode(name, oldEncoding, change.encoding);
  const keptAnswers = Object.entries(answers).flatMap(([id, choice]) => {
    if (!id.startsWith(prefix)) return [[id, choice]];
    if (id === `${prefix}encoding`) return change.encoding ? [] : [[id, choice]];
    // An ID ends in a column name, which is either a field's or decoded from the file.
    const ids = change.encoding ? [id, prefix + convertName(id.slice(prefix.length))] : [];
    return ids.map((key) => [key, choice]);
  });
  const keptColumns = Object.entries(decisions.columns ?? {}).flatMap(([name, matching]) => {
    // The files may now have different headers, so they can't share a rewritten schema.
    if (name !== SINGLE_FILE_KEY && rewritesSchema(matching) && !change.encoding) return [];
    if (name !== SINGLE_FILE_KEY && name !== file) return [[name, matching]];
    return change.encoding ? [[name, renameColumns(matching, convertName)]] : [];
  });
  const fileFormat =
    file === undefined
      ? change
      : { files: { ...format.files, [file]: { ...format.files?.[file], ...change } } };
  return {
    ...decisions,
    format: { ...format, ...fileFormat },
    columns: keptColumns.length > 0 ? Object.fromEntries(keptColumns) : undefined,
    answers: Object.fromEntries(keptAnswers),
  };
}

export function withAnswer(decisions: Decisions, questionId: string, choiceId: string): Decisions {
  return { ...decisions, answers: { ...decisions.answers, [questionId]: choiceId } };
}

/** For a schema with other field names. */
export function withoutMatching(decisions: Decisions): Decisions {
  const answers = Object.entries(decisions.answers).filter(([id]) => !isColumnQuestion(id));
  return {
    ...decisions,
    columns: undefined,
    hasRefusedMatching: false,
    values: undefined,
    answers: Object.fromEntries(answers),
  };
}

function isColumnQuestion(questionId: string): boolean {
  return /(^|:)column:/.test(questionId);
}

export function withoutEdits(decisions: Decisions, isDropped: (edit: UserEdit) => boolean): Decisions {
  return { ...decisions, edits: decisions.edits.filter((edit) => !isDropped(edit)) };
}

export function withEdit(decisions: Decisions, edit: UserEdit & RowLocation): Decisions {
  // The text of a retyped line includes the row's earlier edits; any other edit replaces only its own kind.
  const isReplaced = (earlier: UserEdit) =>
    isSameRow(earlier, edit) &&
    (edit.text !== undefined ||
      (edit.column !== undefined && edit.column === earlier.column) ||
      (edit.repair !== undefined && earlier.repair !== undefined));
  const { edits } = withoutEdits(decisions, isReplaced);
  return { ...decisions, edits: edit.repair ? edits : [...edits, edit] };
}

/** Changes every cell that now shows `from`, whether the file or an earlier edit put it there. */
export function withReplacement(decisions: Decisions, replacement: UserEdit): Decisions {
  const { columnIndex, from, value } = replacement;
  const edits = decisions.edits.map((edit) =>
    edit.columnIndex === columnIndex && edit.value === from ? { ...edit, value } : edit,
  );
  const isDuplicate = edits.some((edit) => edit.column === replacement.column && edit.from === from);
  return { ...decisions, edits: isDuplicate ? edits : [...edits, replacement] };
}

/** Whether both produce the same columns and dialect, given the same options. */
export function hasSameLayout(first: Decisions, second: Decisions): boolean {
  return (["format", "columns", "answers"] as const).every((key) => first[key] === second[key]);
}
