/** An unconfirmed matching. Suggested columns are preselected, but nothing applies until it is confirmed. */

import type { Field, PreviewColumn } from "../../index.ts";
import type { CheckResult, Header } from "../check/result.ts";
import { isEqual } from "../plain-data.ts";
import { isRequired } from "../schema/fields.ts";
import {
  type FieldSource,
  getSourceColumns,
  isComplete,
  isFormula,
  type Matching,
  NO_COLUMN,
} from "../schema/formula.ts";
import { FormulaSamples } from "./samples.ts";

export type FieldState = "lacking" | "incomplete" | "shared" | "suggested" | "matched";

export class MatchingDraft {
  readonly outcome: CheckResult;
  readonly header: Header;
  readonly columns: PreviewColumn[];
  /** The app's fields that are read from the file, without the effects of an earlier matching. */
  readonly fields: Field[];
  readonly samples: FormulaSamples;
  isConfirmed = false;
  /** These three maps are keyed by field name. The first has what the outcome was checked with. */
  readonly #applied = new Map<string, FieldSource>();
  readonly #suggested = new Map<string, string>();
  #changed = new Map<string, FieldSource>();
  readonly #appliedOmissions: ReadonlySet<string>;
  #omissions: Set<string>;
  /** By column name, how many fields take it as it is. */
  #useCounts = new Map<FieldSource, number>();

  /** The selections of `previous` are kept if it is an unconfirmed draft of the same matching, as after a recheck. */
  constructor(files: readonly File[], outcome: CheckResult, header: Header, previous?: MatchingDraft) {
    const { columns, pairing } = header;
    const matching = outcome.decisions.columns?.[header.files[0]];
    this.outcome = outcome;
    this.header = header;
    this.columns = columns;
    this.fields = listInputFields(outcome, matching);
    this.samples = new FormulaSamples(files, this);
    this.#appliedOmissions = new Set(matching?.omittedColumns);
    this.#omissions = new Set(matching?.omittedColumns);
    const byIndex = new Map(columns.map((column) => [column.index, column]));
    for (const { name, index } of pairing.columns) {
      const column = byIndex.get(index ?? -1);
      if (column) this.#applied.set(name, column.name);
    }
    for (const [name, source] of Object.entries(matching?.sources ?? {}))
      if (isFormula(source)) this.#applied.set(name, source);
    for (const { code, column: field, details } of pairing.questions) {
      const likely = columns.find(({ name }) => name === details.likely)?.name;
      const isFree = likely && ![...this.#suggested.values()].includes(likely);
      if (code === "column" && field && isFree) this.#suggested.set(field, likely);
    }
    if (previous && !previous.isConfirmed && previous.#getKey() === this.#getKey())
      [this.#changed, this.#omissions] = [previous.#changed, previous.#omissions];
    this.#countUses();
  }

  /** All files share one schema, which can't be rewritten for only some of them. */
  get allowsFormulas(): boolean {
    return this.outcome.headers?.length === 1;
  }

  /** A converter takes the text of its field's own column, which a formula would bypass. */
  allowsFormula({ name }: Field): boolean {
    const { converters } = this.outcome.options;
    return this.allowsFormulas && !(typeof converters === "object" && Object.hasOwn(converters ?? {}, name));
  }

  getSource({ name }: Pick<Field, "name">): FieldSource {
    return this.#changed.get(name) ?? this.#applied.get(name) ?? this.#suggested.get(name) ?? NO_COLUMN;
  }

  /** Does not deselect a column for other fields, since arrow keys select every option that they pass. */
  selectSource(field: Field, source: FieldSource): void {
    this.#changed.set(field.name, source);
    this.#countUses();
  }

  isKept({ name }: PreviewColumn): boolean {
    return !this.#omissions.has(name);
  }

  setKept({ name }: PreviewColumn, isKept: boolean): void {
    if (isKept) this.#omissions.delete(name);
    else this.#omissions.add(name);
  }

  isOptional(field: Field): boolean {
    const { schema } = this.outcome.report;
    const [fieldsMatch] = [schema.fieldsMatch].flat();
    if (field.default !== undefined) return true;
    return (fieldsMatch === "superset" || fieldsMatch === "partial") && !isRequired(schema, field);
  }

  getFieldState(field: Field): FieldState {
    const source = this.getSource(field);
    if (isFormula(source)) return isComplete(source) ? "matched" : "incomplete";
    if (source === NO_COLUMN) return this.isOptional(field) ? "matched" : "lacking";
    if (this.#useCounts.get(source) !== 1) return "shared";
    return source === this.#suggested.get(field.name) ? "suggested" : "matched";
  }

  needsAttention(field: Field): boolean {
    return (
      !this.#applied.has(field.name) ||
      this.#changed.has(field.name) ||
      this.getFieldState(field) === "shared"
    );
  }

  /** An operand that the matching added is unchanged, since it is named after its column. */
  isUnchanged(name: string): boolean {
    return isEqual(this.getSource({ name }), this.#applied.get(name) ?? NO_COLUMN);
  }

  /** The selection differs from the matching that the outcome was checked with. */
  get hasChanges(): boolean {
    const isToggled = (column: PreviewColumn) =>
      this.isKept(column) === this.#appliedOmissions.has(column.name);
    return this.fields.some(({ name }) => !this.isUnchanged(name)) || this.unusedColumns.some(isToggled);
  }

  get unusedColumns(): PreviewColumn[] {
    const used = new Set(this.fields.flatMap((field) => getSourceColumns(this.getSource(field))));
    return this.columns.filter(({ name }) => !used.has(name));
  }

  get result(): Matching {
    return {
      sources: Object.fromEntries(
        this.fields.map((field) => [field.name, this.samples.addLiteral(field, this.getSource(field))]),
      ),
      omittedColumns: this.unusedColumns.filter((column) => !this.isKept(column)).map(({ name }) => name),
    };
  }

  /** Identifies the files, their columns, and the engine's pairing. */
  #getKey(): string {
    const pairs = this.fields.map(({ name }) => [name, this.#applied.get(name)]);
    return JSON.stringify([this.header.files, this.columns.map(({ name, index }) => [name, index]), pairs]);
  }

  #countUses(): void {
    this.#useCounts = new Map();
    for (const source of this.fields.map((field) => this.getSource(field))) {
      this.#useCounts.set(source, (this.#useCounts.get(source) ?? 0) + 1);
    }
  }
}

/** The report's fields include the option `fields`, but also the formulas of `matching`. */
function listInputFields({ report, appSchema }: CheckResult, matching: Matching | undefined): Field[] {
  const appFields = new Map(appSchema?.fields.map((field) => [field.name, field]));
  return report.schema.fields.flatMap((field) => {
    const appField = appFields.get(field.name);
    if (!appField) return [];
    if (!isFormula(matching?.sources[field.name])) return field.derive ? [] : [field];
    return [{ ...field, derive: undefined, default: appField.default }];
  });
}
