/** Row edits. Each is displayed at once, then validated on its own, and then with the whole file. */

import type { Edit, Report } from "../../index.ts";
import type { RowIssue, RowLocation } from "../../review/index.ts";
import { findInputNames } from "../schema/fields.ts";
import {
  type Decisions,
  getRowLocation,
  isSameRow,
  type UserEdit,
  withEdit,
  withoutEdits,
  withReplacement,
} from "./decisions.ts";
import { getFileNames, getFileSettings, previewFile } from "./file-preview.ts";
import { replaceCells } from "./line-text.ts";
import type { CheckResult, DisplayedRow, Patch } from "./result.ts";
import type { CheckSession } from "./session.ts";
import { checkCells, checkText } from "./single-row.ts";
import { transcode } from "./transcode.ts";

/** Debounces the check of the whole file. */
const RECHECK_DEBOUNCE_MS = 200;

interface Change {
  decisions: Decisions;
  /** Applied immediately, before any validation. */
  optimisticPatch: Patch;
  /** Validates the row on its own. */
  check?: (signal: AbortSignal) => Promise<Patch>;
}

export class RowEditor {
  readonly #session: CheckSession;
  readonly #onChange: () => void;
  /** By a file's name and settings. An entry is `undefined` while it is being read. */
  readonly #columnsByFile = new Map<string, Report["columns"] | undefined>();

  constructor(session: CheckSession, changed: () => void) {
    this.#session = session;
    this.#onChange = changed;
  }

  /**
   * With `everywhere`, every cell of the column that has the same text is changed too.
   * `onInvalid` is called if the check of that row alone rejects `value`.
   */
  setCell(
    row: DisplayedRow,
    index: number,
    value: string,
    everywhere: boolean,
    onInvalid?: () => void,
  ): void {
    const { outcome, decisions } = this.#session;
    const { name: column, index: columnIndex } = outcome?.report.columns[index] ?? {};
    if (!outcome || column === undefined || !row.cells) return;
    const from = row.cells[index] ?? "";
    const cells = row.cells.map((cell, position) => (position === index ? value : cell));
    const { columns, schema } = outcome.report;
    const derivedNames = schema.fields
      .filter(({ name, derive }) => derive && findInputNames(schema, name).includes(column))
      .map(({ name }) => name);
    const isAffected = (issue: RowIssue) =>
      issue.column === column || derivedNames.includes(issue.column ?? "");
    /** A derived cell is blank until its new value is known. */
    const updateCells = (old: DisplayedRow["cells"], values: Record<string, unknown> = {}) =>
      old?.map((cell, position) => {
        const name = columns[position]?.name ?? "";
        return position === index ? value : derivedNames.includes(name) ? String(values[name] ?? "") : cell;
      }) ?? null;

    const optimisticPatch: Patch = (other) => {
      if (everywhere ? other.cells?.[index] !== from : !isSameRow(other, row)) return other;
      return {
        ...other,
        cells: updateCells(other.cells),
        issues: other.issues?.filter((issue) => !isAffected(issue)),
        warnings: other.warnings?.filter((issue) => !isAffected(issue)),
        isPending: true,
      };
    };
    const check = async (signal: AbortSignal): Promise<Patch> => {
      const found = await checkCells(outcome, { ...row, cells }, signal);
      if (found.issues.some(isAffected)) onInvalid?.();
      // The other cells keep their findings, since some of those are found only in the whole file.
      const merge = (key: "issues" | "warnings") => [
        ...(row[key]?.filter((issue) => issue.column !== null && !isAffected(issue)) ?? []),
        ...found[key].filter((issue) => issue.column === null || isAffected(issue)),
      ];
      const findings = { issues: merge("issues"), warnings: merge("warnings"), isPending: false };
      return (other) =>
        isSameRow(other, row)
          ? { ...other, ...findings, cells: updateCells(other.cells, found.values) }
          : other;
    };
    const next = everywhere
      ? withReplacement(decisions, { ...this.#getDialect(), column, columnIndex, from, value })
      : withEdit(decisions, { ...this.#describeRow(row), column, columnIndex, value });
    this.#applyChange(row, { decisions: next, optimisticPatch, check });
  }

  setText(row: DisplayedRow, text: string): void {
    const { outcome } = this.#session;
    if (!outcome) return;
    const check = async (signal: AbortSignal): Promise<Patch> => {
      // The line of a sheet has typed cells, which a CSV file of that line would lack.
      if (getFileSettings(outcome.report, row.file).sheet !== undefined) return (other) => other;
      const top = await this.#readTopLines(outcome, row);
      const checked = await checkText(outcome, top, { ...row, text }, signal);
      return (other) => (checked && isSameRow(other, row) ? checked : other);
    };
    this.#editRow(
      row,
      { text },
      { text, cells: null, issues: undefined, warnings: undefined, repair: undefined, isPending: true },
      check,
    );
  }

  removeRow(row: DisplayedRow): void {
    this.#editRow(row, { remove: true }, { issues: undefined, warnings: undefined, isRemoved: true });
  }

  restoreRow(removal: UserEdit): void {
    const location = { file: removal.file, line: removal.line ?? 0 };
    this.#session.outcome?.patches.push((row) =>
      isSameRow(row, location) ? { ...row, isRemoved: false, isPending: true } : row,
    );
    this.#session.updateDecisions(withoutEdits(this.#session.decisions, (edit) => edit === removal));
  }

  allowRepair(row: DisplayedRow, repair: boolean): void {
    this.#editRow(row, { repair }, { cells: null, issues: undefined, repair: undefined, isPending: true });
  }

  /** Returns the user's edits to `row`. */
  getRowEdits(row: DisplayedRow): UserEdit[] {
    return this.#session.decisions.edits.filter((edit) => isSameRow(edit, row));
  }

  /** Returns the row's text with its cell edits applied, or `undefined` while its file's header is being read. */
  getLineText(row: DisplayedRow): string | undefined {
    const { outcome, decisions } = this.#session;
    if (!outcome || !row.cells) return row.text;
    const cells = outcome.report.columns.map(({ name, index }, position) => {
      const value = row.cells?.[position] ?? "";
      const isApplied = (edit: UserEdit) =>
        edit.columnIndex === index && (edit.from === undefined ? isSameRow(edit, row) : edit.value === value);
      return { name, value, isEdited: decisions.edits.some(isApplied) };
    });
    if (!cells.some(({ isEdited }) => isEdited)) return row.text;
    const columns = this.#getFileColumns(outcome, row);
    if (!columns) return undefined;
    const indexes = new Map(columns.map(({ name, index }) => [name, index]));
    const displayed = cells.flatMap(({ name, ...cell }) => {
      const index = indexes.get(name);
      return index == null ? [] : [{ ...cell, index }];
    });
    return replaceCells(row.repair?.after ?? row.text, displayed, getFileSettings(outcome.report, row.file));
  }

  #getFileColumns(outcome: CheckResult, row: DisplayedRow): Report["columns"] | undefined {
    const { file } = row;
    if (!file || getFileNames(outcome.report).length < 2) return outcome.report.columns;
    const cache = this.#columnsByFile;
    // Edits do not move columns, so the recheck after an edit must not clear an open line editor.
    const { edits, ...settings } = getFileSettings(outcome.report, file);
    const key = JSON.stringify([file, settings, outcome.report.columns.map(({ name }) => name)]);
    if (!cache.has(key)) {
      cache.set(key, undefined);
      const load = async () =>
        cache.set(key, (await previewFile(this.#session.files, outcome, file)).columns);
      // On failure the line editor stays read-only, and the next check reports the cause.
      load().then(this.#onChange, () => {});
    }
    return cache.get(key);
  }

  #readTopLines({ report }: CheckResult, row: DisplayedRow) {
    const file = report.settings.files && row.file;
    return this.#session.readTopLines(getFileSettings(report, file), file);
  }

  #getDialect(file?: string | null): Pick<UserEdit, "encoding" | "delimiter"> {
    const { outcome } = this.#session;
    const { encoding, delimiter } = outcome ? getFileSettings(outcome.report, file) : {};
    return { encoding, delimiter };
  }

  #describeRow(row: DisplayedRow): UserEdit & RowLocation {
    const dialect = this.#getDialect(row.file);
    // `row.text` of a retyped line is no longer what the file contains.
    const [{ rowText = row.text, encoding = undefined } = {}] = this.getRowEdits(row);
    return { ...getRowLocation(row), ...dialect, rowText: transcode(rowText, encoding, dialect.encoding) };
  }

  #editRow(
    row: DisplayedRow,
    edit: Partial<Edit>,
    displayState: Partial<DisplayedRow>,
    check?: Change["check"],
  ): void {
    const decisions = withEdit(this.#session.decisions, { ...edit, ...this.#describeRow(row) });
    this.#applyChange(row, {
      decisions,
      optimisticPatch: (other) => (isSameRow(other, row) ? { ...other, ...displayState } : other),
      check,
    });
  }

  #applyChange(row: DisplayedRow, { decisions, optimisticPatch, check }: Change): void {
    const patches: CheckResult["patches"] = this.#session.outcome?.patches ?? [];
    const beforeCheck = async (signal: AbortSignal) => {
      // If single-row validation fails, the row stays pending until the whole file has been checked.
      const checked = await check?.(signal).catch(() => undefined);
      signal.throwIfAborted();
      if (checked) patches.push(checked);
      this.#onChange();
      await new Promise((resolve) => setTimeout(resolve, RECHECK_DEBOUNCE_MS));
      signal.throwIfAborted();
    };
    this.#session.updateDecisions(decisions, beforeCheck, (other) => (isSameRow(other, row) ? row : other));
    patches.push(optimisticPatch);
  }
}
