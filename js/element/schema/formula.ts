/** How a field gets its value, if not from one column as it is. */

import type { Field } from "../../index.ts";

export const SPLIT_PARTS = ["first", "rest", "initial", "last"] as const;
export const COMBINE_KINDS = ["join", "subtract", "add", "coalesce"] as const;

export type SplitPart = (typeof SPLIT_PARTS)[number];
export type CombineKind = (typeof COMBINE_KINDS)[number];

/** Formulas are stored, so these property names must not change. `columns` are names in the file. */
export type Formula =
  /** `value` is the text as typed. `literal` is what the engine read it as, in the form that `default` takes. */
  | { kind: "constant"; value: string; literal?: unknown }
  | { kind: "split"; columns: string[]; separator: string; part: SplitPart; hasCustomSeparator?: boolean }
  | { kind: CombineKind; columns: string[]; separator?: string; hasCustomSeparator?: boolean };

export type ColumnFormula = Exclude<Formula, { kind: "constant" }>;

/** A formula, the name of a column, or `NO_COLUMN`. */
export type FieldSource = string | Formula;

/** The engine's choice ID for a field that has no column in the file. */
export const NO_COLUMN = "(none)";

export interface Matching {
  /** By field name. */
  sources: Record<string, FieldSource>;
  /** The unexpected columns that the user left out, under `extraColumns: "keep"`. */
  omittedColumns: string[];
}

export function isFormula(source: FieldSource | undefined): source is Formula {
  return typeof source === "object";
}

export function isArithmetic({ kind }: Formula): boolean {
  return kind === "add" || kind === "subtract";
}

export function isNumeric({ type }: Field): boolean {
  return type === "number" || type === "integer";
}

/** Returns the names of the file's columns that `source` reads. */
export function getSourceColumns(source: FieldSource): string[] {
  if (!isFormula(source)) return source === NO_COLUMN ? [] : [source];
  return source.kind === "constant" ? [] : source.columns;
}

/** Such a matching applies to every file of the source, since they share one schema. */
export function rewritesSchema({ sources, omittedColumns }: Matching): boolean {
  return omittedColumns.length > 0 || Object.values(sources).some(isFormula);
}

export function isComplete(formula: Formula): boolean {
  if (formula.kind === "constant") return formula.value.trim() !== "";
  if (formula.columns.includes(NO_COLUMN)) return false;
  return formula.kind === "split"
    ? !!formula.separator && formula.columns.length === 1
    : formula.columns.length > 1;
}

/** Validates a value from storage, which may be another app's or damaged. */
export function isFieldSource(value: unknown): value is FieldSource {
  if (typeof value === "string") return true;
  const { kind, columns, separator = "", part, value: text } = Object(value);
  const hasColumns = Array.isArray(columns) && [...columns, separator].every((it) => typeof it === "string");
  const isKnown = kind === "split" ? SPLIT_PARTS.includes(part) : COMBINE_KINDS.includes(kind);
  return (
    (kind === "constant" ? typeof text === "string" : hasColumns && isKnown) && isComplete(value as Formula)
  );
}

export function renameColumns(
  { sources, omittedColumns }: Matching,
  rename: (name: string) => string,
): Matching {
  const renameSource = (source: FieldSource): FieldSource => {
    if (!isFormula(source)) return rename(source);
    return source.kind === "constant" ? source : { ...source, columns: source.columns.map(rename) };
  };
  return {
    sources: Object.fromEntries(
      Object.entries(sources).map(([field, source]) => [field, renameSource(source)]),
    ),
    omittedColumns: omittedColumns.map(rename),
  };
}
