/** The grid's filter, cursor and loaded window of rows. */

import type { ReviewedRow, RowFilter, RowIssue, RowList, RowLocation } from "../../review/index.ts";
import { isSameRow } from "../check/decisions.ts";
import type { CheckResult, DisplayedRow } from "../check/result.ts";
import { computeColumnEdges } from "./columns.ts";
import { ROW_HEIGHT, Scroller, type ScrollTarget } from "./scroller.ts";

/** The number of rows beyond the viewport that are rendered, and that are fetched. */
export const RENDER_OVERSCAN_ROWS = 3;
const FETCH_OVERSCAN_ROWS = 20;
const JUMP_CONTEXT_ROWS = 2;
/** The most rows that "Next error" examines, skipping those that were corrected after the last check. */
const MAX_SKIPPED_ROWS = 1000;
const SEARCH_ROW_COUNT = 50;

interface View {
  outcome: CheckResult;
  filter: RowFilter;
  list: RowList;
  start: number;
  rows: ReviewedRow[];
}

export class GridController {
  readonly scroller: Scroller;
  view: View | undefined;
  cursor = { row: 0, column: 0 };
  /** Reading the rows failed, which means that the browser's Blob storage was full. */
  hasFailed = false;
  edges: number[] = [];
  /** The cursor's row, kept even when it has scrolled out of the window. */
  #selected: ReviewedRow | undefined;
  #review: CheckResult["review"];
  #measuredColumnsKey = "";
  /** Navigation is asynchronous. It runs in order, so that the end of a check never cancels the user's action. */
  #queue: Promise<void> = Promise.resolve();
  /** The cursor moved on by itself after a correction. "Next error" then means this error, not the one after it. */
  #hasAutoAdvanced = false;
  #isFetching = false;
  readonly #onChange: () => void;

  constructor(changed: () => void) {
    this.#onChange = changed;
    this.scroller = new Scroller(() => {
      this.#fetchVisibleRows().catch(this.#onReadError);
      changed();
    });
  }

  readonly #onReadError = (): void => {
    this.hasFailed = true;
    this.#onChange();
  };

  get selected(): DisplayedRow | undefined {
    return this.#applyPatches(this.#selected);
  }

  getRow(position: number): DisplayedRow | undefined {
    return this.#applyPatches(this.view?.rows[position - this.view.start]);
  }

  /** Switches to a newer outcome, with the cursor on the same row or, if that is gone, on the next. */
  setResult(outcome: CheckResult): void {
    const { review, report } = outcome;
    if (!review || review === this.#review) return;
    this.#review = review;
    this.hasFailed = false;
    void this.#enqueue(async () => {
      const { rejected, repaired } = report.counts;
      const counts = { errors: rejected, warnings: review.rows("warnings").length, repaired };
      const mostSevere = (["errors", "warnings", "repaired"] as const).find((filter) => counts[filter] > 0);
      const current = this.view?.filter ?? mostSevere ?? "all";
      const mayShowAll = mostSevere === "repaired" && this.view && !outcome.hasOnlyFindings;
      const fallback = mayShowAll ? "all" : (mostSevere ?? "all");
      await this.#showList(outcome, review.rows(current).length > 0 ? current : fallback, "selected");
    });
  }

  filterBy(filter: RowFilter): Promise<void> {
    return this.#enqueue(async () => this.view && this.#showList(this.view.outcome, filter, "first"));
  }

  moveTo(row: number, column: number): void {
    const clamp = (value: number, count: number) => Math.max(0, Math.min(value, count - 1));
    const previousRow = this.cursor.row;
    this.cursor = { row: clamp(row, this.scroller.rowCount), column: clamp(column, this.edges.length - 1) };
    if (this.cursor.row !== previousRow) this.#selected = this.view?.rows[this.cursor.row - this.view.start];
    this.#hasAutoAdvanced = false;
    this.scroller.moveTo(this.scroller.offset, this.#getScrollTarget());
  }

  /** After the cursor's cell was edited, moves to the row's next error if it has another. */
  advanceInRow(): void {
    const { row, column } = this.cursor;
    const columns = this.#getErrorColumns(this.selected);
    const next = columns.find((index) => index > column) ?? columns[0];
    this.moveTo(row, next ?? column);
    this.#hasAutoAdvanced = next !== undefined;
  }

  /** Moves to the next cell with an error, and after the last one to the first. */
  nextError(): Promise<void> {
    return this.#enqueue(() => this.#moveToNextError());
  }

  #enqueue(task: () => Promise<void>): Promise<void> {
    this.#queue = this.#queue.then(task).catch(this.#onReadError);
    return this.#queue;
  }

  async #moveToNextError(): Promise<void> {
    const { view, cursor } = this;
    if (!view?.outcome.review) return;
    const selected =
      this.selected ?? this.#applyPatches((await view.list.slice(cursor.row, cursor.row + 1))[0]);
    const columns = this.#getErrorColumns(selected);
    const isOnError = columns.length > 0 ? columns.includes(cursor.column) : this.#hasError(selected);
    if (isOnError && this.#hasAutoAdvanced) return this.moveTo(cursor.row, cursor.column);
    // From a valid cell it goes to the row's first error, which may be to the left.
    const column = columns.find((index) => !isOnError || index > cursor.column);
    if (column !== undefined) return this.moveTo(cursor.row, column);

    const filter = view.filter === "repaired" || view.filter === "warnings" ? "errors" : view.filter;
    const errors =
      filter === view.filter && filter !== "all" ? view.list : view.outcome.review.rows("errors");
    const start = selected ? await errors.positionOf({ ...selected, line: selected.line + 1 }) : 0;
    const next = await this.#findUncorrectedRow(errors, start);
    if (next) await this.#showList(view.outcome, filter, next);
  }

  /** Searches from `start`, and wraps around. */
  async #findUncorrectedRow(errors: RowList, start: number): Promise<ReviewedRow | undefined> {
    for (let count = 0; count < Math.min(errors.length, MAX_SKIPPED_ROWS);) {
      const position = (start + count) % errors.length;
      const rows = await errors.slice(position, position + SEARCH_ROW_COUNT);
      const found = rows.find((row) => this.#hasError(this.#applyPatches(row)));
      if (found) return found;
      count += Math.max(1, rows.length);
    }
    return undefined;
  }

  /** Fetches the rows before it swaps the view, so that the grid is never rendered empty. */
  async #showList(
    outcome: CheckResult,
    filter: RowFilter,
    destination: "first" | "selected" | RowLocation,
  ): Promise<void> {
    if (!outcome.review) return;
    const { cursor, scroller } = this;
    const isJump = typeof destination === "object";
    const target = isJump ? destination : destination === "selected" ? this.#selected : undefined;
    const isSameList = this.view?.outcome === outcome && this.view.filter === filter;
    const list = isSameList && this.view ? this.view.list : outcome.review.rows(filter);
    const row = Math.max(0, Math.min(target ? await list.positionOf(target) : 0, list.length - 1));
    const getOffset = () => (target ? this.#getScrollOffset(row, isJump, isSameList) : 0);
    const start = Math.max(0, Math.floor(getOffset() / ROW_HEIGHT) - FETCH_OVERSCAN_ROWS);
    const rows = await list.slice(start, start + 3 * FETCH_OVERSCAN_ROWS);
    const [selected] = await list.slice(row, row + 1);
    if (destination === "selected" && cursor !== this.cursor)
      return this.#showList(outcome, filter, destination);

    const offset = getOffset();
    // An answer or a matching may have corrected the cursor's cell, and left an error in another.
    const hasSameDecisions = (["columns", "values", "answers"] as const).every(
      (key) => outcome.decisions[key] === this.view?.outcome.decisions[key],
    );
    this.view = { outcome, filter, list, start, rows };
    this.#measureColumns(this.view);
    this.#selected = selected;
    const keepsRow = !isJump && hasSameDecisions && target && selected && isSameRow(selected, target);
    const findings = filter === "warnings" ? this.selected?.warnings : this.#getIssues(this.selected);
    const column = (keepsRow ? undefined : this.#findColumns(this.selected, findings)[0]) ?? cursor.column;
    this.cursor = { row, column: Math.min(column, this.edges.length - 2) };
    if (!keepsRow) this.#hasAutoAdvanced = !isJump && target !== undefined;
    scroller.rowCount = list.length;
    scroller.moveTo(offset, keepsRow ? undefined : this.#getScrollTarget());
  }

  /** The cursor keeps its vertical position. A jump scrolls only if it has to, and then shows the rows above. */
  #getScrollOffset(row: number, isJump: boolean, isSameList: boolean): number {
    const { offset, height } = this.scroller;
    const top = row * ROW_HEIGHT;
    if (!isJump) return Math.max(0, offset + top - this.cursor.row * ROW_HEIGHT);
    const isInView = isSameList && top >= offset && top + ROW_HEIGHT <= offset + height;
    return isInView ? offset : Math.max(0, top - JUMP_CONTEXT_ROWS * ROW_HEIGHT);
  }

  async #fetchVisibleRows(): Promise<void> {
    if (this.#isFetching) return;
    this.#isFetching = true;
    try {
      for (let { view } = this; view; { view } = this) {
        const [first, end] = this.scroller.getRowRange(RENDER_OVERSCAN_ROWS);
        if (first >= end || (first >= view.start && end <= view.start + view.rows.length)) break;
        const [start, stop] = this.scroller.getRowRange(FETCH_OVERSCAN_ROWS);
        const rows = await view.list.slice(start, stop);
        if (view !== this.view) continue;
        Object.assign(view, { start, rows });
        this.#selected ??= rows[this.cursor.row - start];
        this.#onChange();
        if (rows.length < stop - start) break;
      }
    } finally {
      this.#isFetching = false;
    }
  }

  #applyPatches(row: ReviewedRow | undefined): DisplayedRow | undefined {
    return row && this.view?.outcome.patches.reduce<DisplayedRow>((shown, patch) => patch(shown), row);
  }

  /** If the filter is a cause, only the issues in its column count. */
  #getIssues(row: ReviewedRow | undefined): RowIssue[] {
    const filter = this.view?.filter;
    return row?.issues?.filter((issue) => typeof filter !== "object" || issue.column === filter.column) ?? [];
  }

  #hasError(row: ReviewedRow | undefined): boolean {
    return this.#getIssues(row).length > 0;
  }

  #getErrorColumns(row: ReviewedRow | undefined): number[] {
    return this.#findColumns(row, this.#getIssues(row));
  }

  #findColumns(row: ReviewedRow | undefined, issues: RowIssue[] = []): number[] {
    const names = new Set(row?.cells && issues.map((issue) => issue.column));
    return (
      this.view?.outcome.report.columns.flatMap(({ name }, index) => (names.has(name) ? [index] : [])) ?? []
    );
  }

  #getScrollTarget(): ScrollTarget {
    const { row, column } = this.cursor;
    const [gutterWidth = 0, start = 0, end = 0] = [this.edges[0], this.edges[column], this.edges[column + 1]];
    // A row without cells spans the viewport at any horizontal position.
    return { row, column: this.#selected?.cells === null ? undefined : { start, end, gutterWidth } };
  }

  /** Widths come from the first rows seen and then stay, so that nothing shifts while scrolling or editing. */
  #measureColumns({ outcome: { report }, rows }: View): void {
    const key = JSON.stringify(report.columns.map(({ name, index }) => [name, index]));
    if (key === this.#measuredColumnsKey) return;
    this.#measuredColumnsKey = key;
    this.edges = computeColumnEdges(report, rows);
  }
}
