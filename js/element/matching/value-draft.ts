/** The rows of the panel that matches a file's texts to allowed values. */

import type { Field } from "../../index.ts";
import type { CheckResult } from "../check/result.ts";
import { hasOpenLayout, hasUnmatchedColumns } from "../check/unmatched.ts";
import { mergeValueMaps, type ValueMap } from "../schema/value-map.ts";

/** `undefined` leaves the text unmatched. */
export type ValueTarget = string | null | undefined;

export interface ValueRow {
  field: Field;
  text: string;
  /** The number of rows that have `text`; unknown if it was matched before the first check. */
  count: number | undefined;
  suggestion: string | undefined;
  /** The target that the last check used. */
  appliedTarget: ValueTarget;
}

/** The selections that are not confirmed yet. They outlive a recheck. */
export class ValueDraft {
  /** Whether the values that are already matched are listed too. */
  isOpen = false;
  /** How many rows of each field are rendered, in pages. */
  pageCount = 1;
  readonly #selections = new Map<string, ValueTarget>();
  /** A report has no count for a text once it is matched. */
  readonly #counts = new Map<string, number>();

  /** Returns the rows of each field: its unmatched texts, commonest first, then its matched ones. */
  listRows(outcome: CheckResult, applied: ValueMap | undefined): ValueRow[] {
    // Until the columns are known, the texts may be those of another field.
    if (hasOpenLayout(outcome) || hasUnmatchedColumns(outcome)) return [];
    const { columns, schema } = outcome.report;
    const matched = new Map(Object.entries((this.isOpen && applied) || {}));
    return columns.flatMap(({ name, unmatchedValues = [] }) => {
      if (unmatchedValues.length === 0 && !matched.has(name)) return [];
      const field = schema.fields.find((it) => it.name === name);
      if (!field) return [];
      const rows = new Map<string, ValueRow>();
      for (const { value: text, count, suggestion } of unmatchedValues) {
        // One allowed value would replace all items of such a list, so it is corrected in the grid.
        if (field.type === "list" && text.includes(field.delimiter ?? ",")) continue;
        this.#counts.set(getValueRowKey({ field, text }), count);
        const similar = suggestion == null ? undefined : String(suggestion);
        rows.set(text, { field, text, count, suggestion: similar, appliedTarget: undefined });
      }
      for (const [text, appliedTarget] of Object.entries(matched.get(name) ?? {})) {
        const count = this.#counts.get(getValueRowKey({ field, text }));
        rows.set(text, { field, text, count, suggestion: undefined, appliedTarget });
      }
      return [...rows.values()];
    });
  }

  getTarget(row: ValueRow): ValueTarget {
    return this.#selections.has(getValueRowKey(row))
      ? this.#selections.get(getValueRowKey(row))
      : row.appliedTarget;
  }

  selectTarget(row: ValueRow, target: ValueTarget): void {
    this.#selections.set(getValueRowKey(row), target);
  }

  getChangedRows(rows: ValueRow[]): ValueRow[] {
    return rows.filter((row) => this.getTarget(row) !== row.appliedTarget);
  }

  /** Returns `applied` with the selections for `rows`. */
  mergeInto(applied: ValueMap | undefined, rows: ValueRow[]): ValueMap | undefined {
    const changes = [...Map.groupBy(this.getChangedRows(rows), ({ field }) => field.name)].map(
      ([name, own]) => [name, Object.fromEntries(own.map((row) => [row.text, this.getTarget(row)]))],
    );
    return mergeValueMaps(applied, Object.fromEntries(changes));
  }

  reset(): void {
    this.isOpen = false;
    this.#selections.clear();
  }
}

export function getValueRowKey({ field, text }: Pick<ValueRow, "field" | "text">): string {
  return JSON.stringify([field.name, text]);
}
