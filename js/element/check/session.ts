/**
 * The state machine of one chosen file, and the owner of everything that the user decided about it.
 *
 *     checking ──▶ checked | failed       the check has ended
 *     any      ──▶ checking               a decision, undo, or another schema or options
 *     checking ◀─▶ suspended              the element left the document, or came back
 *
 * The transition to `checking` is synchronous and aborts the previous check, so a stale result is never submitted.
 */

import { type Options, PreflightError, type PreviewLine, type Progress } from "../../index.ts";
import type { Review } from "../../review/index.ts";
import { createLruCache } from "../../shared/lru-cache.ts";
import { asRenderableSchema } from "../schema/fields.ts";
import { type Matching, rewritesSchema } from "../schema/formula.ts";
import {
  type AppOptions,
  applyDecisions,
  type Decisions,
  type FileFormat,
  hasSameLayout,
  NO_DECISIONS,
  SINGLE_FILE_KEY,
  type UserEdit,
  withoutEdits,
  withoutMatching,
} from "./decisions.ts";
import { getFileNames, readLines } from "./file-preview.ts";
import { assignToFiles, findHeaders, MAX_MATCHED_FILES } from "./headers.ts";
import { UndoHistory } from "./history.ts";
import type { MatchStore } from "./match-store.ts";
import {
  capturePreviousVersion,
  type MigrationResult,
  migrateEdits,
  type PreviousVersion,
} from "./migration.ts";
import { type ResolvedEdits, resolveEdits } from "./resolve-edits.ts";
import type { Header } from "./result.ts";
import { type CheckResult, hasFindings, hasRows, isLarge, type Patch } from "./result.ts";
import { RowCheckCache } from "./row-check-cache.ts";
import { type StoredDecisions, StoredMatchings } from "./stored-matchings.ts";
import { hasUnmatchedColumns } from "./unmatched.ts";
import { checkAllFiles, isStorageFullError, listRows, probeLayout, type RowRetention } from "./whole-file.ts";

export interface SessionHost {
  resolveOptions(): Promise<AppOptions>;
  getMatchStore(): MatchStore | undefined;
  onChange(): void;
  /** A check has ended, or the consent has changed. */
  onCheckEnd(): void;
}

type CheckState =
  | { name: "checking" | "suspended" }
  | { name: "failed"; error: unknown }
  /** `hasConsent`: the user agreed to leave out the rows that this outcome rejects. */
  | { name: "checked"; hasConsent: boolean };

/** Up to this size, listing the rows during the check takes no noticeable time. */
const SMALL_FILE_BYTES = 500_000;

export class CheckSession {
  readonly files: readonly File[];
  readonly size: number;
  decisions = NO_DECISIONS;
  /** The progress of the check or, after it, of listing the rows. */
  progress: Progress | undefined;
  /** The latest outcome. Outside the state `checked` it is stale, and only displayed. */
  outcome: CheckResult | undefined;
  showsRows = false;
  /** What was loaded from the store. It is in use as long as `decisions` has the same objects. */
  readonly loadedDecisions: StoredDecisions = {};
  /** An earlier file with the same name whose edits have not been migrated yet. */
  previousVersion: PreviousVersion | undefined;
  migration: MigrationResult | undefined;
  #state: CheckState = { name: "suspended" };
  readonly #host: SessionHost;
  readonly #history = new UndoHistory();
  readonly #topLinesCache = createLruCache<PreviewLine[]>(1);
  readonly #storedMatchings: StoredMatchings;
  #rowCheckCache = new RowCheckCache();
  #abortController = new AbortController();
  #waiters: ((isChecked: boolean) => void)[] = [];
  #listing: Promise<void> | undefined;
  /** `false` once the user has matched columns or values, or undone that. */
  #mayLoadMatching = true;
  #isMigrationRequested = false;
  /** The app's schema or options changed after `outcome` was produced. */
  #isReconfigured = false;
  #fieldNames: readonly string[] | undefined;

  constructor(files: readonly File[], host: SessionHost, previous?: PreviousVersion) {
    this.files = files;
    this.size = files.reduce((sum, file) => sum + file.size, 0);
    this.#host = host;
    this.#storedMatchings = new StoredMatchings(files, () => host.getMatchStore());
    if (files.some(({ name }) => previous?.fileNames.includes(name))) this.previousVersion = previous;
  }

  get isChecking(): boolean {
    return this.#state.name === "checking" || this.#state.name === "suspended";
  }

  get error(): unknown {
    return this.#state.name === "failed" ? this.#state.error : undefined;
  }

  /** The check failed in the app's `checkRows` only, so `outcome` has the current rows. */
  get hasUncheckedRows(): boolean {
    return this.#state.name === "failed" && this.#state.error === this.outcome?.rowCheckError;
  }

  get hasConsent(): boolean {
    return this.#state.name === "checked" && this.#state.hasConsent;
  }

  get canUndo(): boolean {
    return !this.#history.isEmpty;
  }

  /** `beforeCheck` runs before the whole file is checked again. `restore` shows the rows as they were, on undo. */
  updateDecisions(
    decisions: Decisions,
    beforeCheck?: (signal: AbortSignal) => Promise<void>,
    restore?: Patch,
  ): void {
    this.#history.record(this.decisions, this.outcome, restore);
    this.#mayLoadMatching ||= decisions.format !== this.decisions.format;
    this.decisions = decisions;
    void this.check(beforeCheck);
  }

  undo(): void {
    const earlier = this.#history.undo(this.outcome);
    if (!earlier) return;
    // What was loaded from the store during a step is not the user's choice, and stays stored.
    const wasChosen = (key: keyof StoredDecisions) =>
      earlier[key] !== this.decisions[key] &&
      (!!earlier[key] || this.decisions[key] !== this.loadedDecisions[key]);
    const isMatchingStep =
      (wasChosen("columns") || wasChosen("values")) && earlier.format === this.decisions.format;
    if (isMatchingStep) this.#saveMatching(earlier);
    if (!this.migration?.edits.every((edit) => earlier.edits.includes(edit))) this.migration = undefined;
    this.decisions = earlier;
    void this.check();
  }

  applyMatching(header: Header, matching: Matching, isUnchanged: (field: string) => boolean): void {
    const columns = { ...this.decisions.columns, ...assignToFiles(header, matching) };
    this.#saveMatching({ ...this.decisions, columns });
    // For a single file, `resolveEdits` suspends these edits instead.
    const isObsolete = ({ file, column }: UserEdit) =>
      header.files[0] !== SINGLE_FILE_KEY &&
      !!column &&
      !isUnchanged(column) &&
      (!file || header.files.includes(file));
    this.updateDecisions({ ...withoutEdits(this.decisions, isObsolete), columns, hasRefusedMatching: false });
  }

  applyValueMap(values: Decisions["values"]): void {
    this.#saveMatching({ ...this.decisions, values });
    this.updateDecisions({ ...this.decisions, values });
  }

  /** During a check, the consent is applied afterwards, unless more than `rejectedCount` rows are then rejected. */
  async setConsent(hasConsent: boolean, rejectedCount: number): Promise<void> {
    if (this.isChecking) await this.waitUntilChecked();
    if (this.#state.name !== "checked" || (this.outcome?.report.counts.rejected ?? 0) > rejectedCount) return;
    this.#state = { name: "checked", hasConsent };
    this.#host.onCheckEnd();
  }

  /** Resolves to `false` if the check fails or is suspended. */
  async waitUntilChecked(): Promise<boolean> {
    if (this.#state.name !== "checking") return this.#state.name === "checked";
    return new Promise((resolve) => this.#waiters.push(resolve));
  }

  requestMigration(): void {
    this.#isMigrationRequested = true;
    void this.check();
  }

  /** Returns what a session for a new version of the file needs to migrate the edits, if there are any. */
  captureEdits(): PreviousVersion | undefined {
    const { files, decisions, outcome } = this;
    if (!outcome || decisions.edits.length === 0) return this.previousVersion;
    return capturePreviousVersion(files, decisions.edits, outcome);
  }

  readTopLines({ encoding, sheet }: FileFormat, file?: string | null): Promise<PreviewLine[]> {
    const read = async () =>
      readLines(this.files, { ...(await this.#host.resolveOptions()), encoding, sheet }, file);
    return this.#topLinesCache(JSON.stringify([encoding, sheet, file]), read);
  }

  showRows(): void {
    this.showsRows = true;
    if (this.#state.name === "checked" && this.outcome?.blob && !this.outcome.review)
      this.#listing = this.#listRows(this.outcome);
    this.#host.onChange();
  }

  /** Returns the outcome's rows, listing them first if necessary; `undefined` if that fails or is aborted. */
  async getReview(outcome: CheckResult): Promise<Review | undefined> {
    if (!outcome.review && !this.showsRows) this.showRows();
    await this.#listing;
    return outcome.review;
  }

  suspend(): void {
    this.#abortController.abort();
    if (this.#state.name === "checking") this.#enterState({ name: "suspended" });
  }

  /** Restarts whatever `suspend` aborted. */
  resume(): void {
    if (this.#state.name === "suspended") void this.check();
    else if (this.#abortController.signal.aborted && this.showsRows) this.showRows();
  }

  reconfigure(): void {
    this.#isReconfigured = true;
    this.#rowCheckCache = new RowCheckCache();
    void this.check();
  }

  async check(beforeCheck?: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const signal = this.#abortPrevious();
    this.#enterState({ name: "checking" });
    // The stale output can't be submitted, and the new one may need its Blob storage.
    if (this.outcome?.blob) this.outcome.blob = new Blob();
    this.#host.onChange();
    try {
      await beforeCheck?.(signal);
      let outcome = await this.#runCheck(signal);
      if (await this.#loadMatching(outcome, signal)) outcome = await this.#runCheck(signal);
      if (await this.#migrateEdits(outcome, signal)) outcome = await this.#runCheck(signal);
      if (outcome.matchableFields && hasUnmatchedColumns(outcome)) await findHeaders(this.files, outcome);
      signal.throwIfAborted();
      this.#history.releasePatches();
      this.outcome = outcome;
      this.#isReconfigured = false;
      const error = outcome.rowCheckError;
      this.#enterState(error ? { name: "failed", error } : { name: "checked", hasConsent: false });
      this.#updateRowVisibility(outcome);
    } catch (error) {
      if (signal.aborted) return;
      this.#enterState({ name: "failed", error: error ?? new Error("The check failed without a reason.") });
    }
    this.#host.onCheckEnd();
  }

  #enterState(state: CheckState): void {
    this.#state = state;
    this.progress = undefined;
    if (state.name === "checking") return;
    for (const resolve of this.#waiters.splice(0)) resolve(state.name === "checked");
  }

  #abortPrevious(): AbortSignal {
    this.#abortController.abort();
    this.#abortController = new AbortController();
    return this.#abortController.signal;
  }

  /** The grid opens if rows have errors or repairs. A grid of only those rows closes once it is empty. */
  #updateRowVisibility(outcome: CheckResult): void {
    if (outcome.hasOnlyFindings && !hasFindings(outcome)) {
      this.showsRows = outcome.hasOnlyFindings = false;
      outcome.review = undefined;
    } else if (this.showsRows || (hasFindings(outcome) && !isLarge(outcome))) {
      this.showRows();
    }
  }

  #withProgress(options: Options, signal: AbortSignal): Options {
    const onProgress = (progress: Progress) => {
      if (signal.aborted) return;
      this.progress = progress;
      this.#host.onChange();
      options.onProgress?.(progress);
    };
    return { ...options, onInvalid: "skip", signal, onProgress };
  }

  async #runCheck(signal: AbortSignal): Promise<CheckResult> {
    const appOptions = await this.#host.resolveOptions();
    signal.throwIfAborted();
    const appSchema = asRenderableSchema(appOptions.schema);
    const fieldNames = appSchema?.fields.map(({ name }) => name);
    this.#updateFieldNames(fieldNames);
    if (appSchema) void this.#storedMatchings.fetchEntries();
    const { decisions } = this;
    const start = performance.now();
    try {
      const { edits, suspendedCount } = await this.#resolveEdits(appOptions, signal);
      const options = applyDecisions(appOptions, decisions, edits);
      let rowCheckError: unknown;
      const checkRows =
        options.checkRows &&
        this.#rowCheckCache.wrapCallback(options.checkRows, (error) => {
          rowCheckError = error;
        });
      const result = await checkAllFiles(
        this.files,
        this.#withProgress({ ...options, checkRows }, signal),
        this.#getRowsToKeep(options),
      );
      return {
        ...result,
        options,
        decisions,
        appSchema,
        rowCheckError,
        matchableFields: getFileNames(result.report).length > MAX_MATCHED_FILES ? undefined : fieldNames,
        suspendedEditCount: suspendedCount,
        patches: [],
        milliseconds: performance.now() - start,
      };
    } catch (error) {
      signal.throwIfAborted();
      const isRefused = error instanceof PreflightError && ["options", "schema"].includes(error.code);
      if (isRefused && (decisions.columns || decisions.values)) {
        // The matching may no longer fit the header or the schema. If the cause is another, it is kept.
        const hasRefusedMatching = Object.values(decisions.columns ?? {}).some(rewritesSchema);
        const dropped = decisions.columns
          ? { columns: undefined, hasRefusedMatching }
          : { values: undefined };
        this.decisions = { ...decisions, ...dropped };
        return this.#runCheck(signal).catch((cause) => {
          if (!signal.aborted) this.decisions = decisions;
          throw cause;
        });
      }
      // The old and the new rows may not fit in Blob storage together. Those with findings are far fewer.
      if (!isStorageFullError(error) || !this.outcome?.review || this.outcome.hasOnlyFindings) throw error;
      this.outcome.hasOnlyFindings = true;
      return this.#runCheck(signal);
    }
  }

  /** Edits depend on the columns and the dialect, so an extra pass finds those if they may have changed. */
  async #resolveEdits(appOptions: AppOptions, signal: AbortSignal): Promise<ResolvedEdits> {
    const { decisions, outcome } = this;
    if (decisions.edits.length === 0) return { edits: [], suspendedCount: 0 };
    const report =
      outcome && !this.#isReconfigured && hasSameLayout(outcome.decisions, decisions)
        ? outcome.report
        : await probeLayout(this.files, this.#withProgress(applyDecisions(appOptions, decisions), signal));
    return resolveEdits(decisions.edits, report, this.#fieldNames ?? []);
  }

  #getRowsToKeep({ checkRows }: Options): RowRetention {
    // `checkRows` may call a server, and a second pass would repeat the calls and might get other results.
    if (!this.showsRows && this.size > SMALL_FILE_BYTES && !checkRows) return "none";
    return this.outcome?.hasOnlyFindings ? "findings" : "all";
  }

  #updateFieldNames(names: readonly string[] | undefined): void {
    const hasChanged = String(this.#fieldNames) !== String(names);
    this.#fieldNames = names;
    if (!hasChanged || !this.outcome) return;
    this.decisions = withoutMatching(this.decisions);
    this.#history.clear();
    this.#mayLoadMatching = true;
  }

  /** The state stays `checked` meanwhile, since the output is not replaced. */
  async #listRows(outcome: CheckResult): Promise<void> {
    const signal = this.#abortPrevious();
    const options = this.#withProgress({ ...outcome.options, onProgress: undefined }, signal);
    try {
      outcome.hasOnlyFindings = isLarge(outcome) && hasFindings(outcome);
      outcome.review = await listRows(this.files, options, outcome.hasOnlyFindings ? "findings" : "all");
    } catch (error) {
      if (signal.aborted) return;
      this.#enterState({ name: "failed", error });
      this.#host.onCheckEnd();
    }
    this.progress = undefined;
    this.#host.onChange();
  }

  /** Returns whether edits were added. It waits for an outcome with rows, so that questions are answered first. */
  async #migrateEdits(outcome: CheckResult, signal: AbortSignal): Promise<boolean> {
    const previous = this.previousVersion;
    if (!previous || !hasRows(outcome)) return false;
    if (!this.#isMigrationRequested && !(await previous.hasChangedOnDisk())) return false;
    const options = this.#withProgress(outcome.options, signal);
    const review =
      outcome.review ?? (await listRows(this.files, options, isLarge(outcome) ? "findings" : "all"));
    const migration = await migrateEdits(previous, outcome, review, signal);
    signal.throwIfAborted();
    this.previousVersion = undefined;
    this.migration = migration;
    if (migration.edits.length === 0) return false;
    this.#history.record(this.decisions, undefined, undefined);
    // Of two edits to one cell the later wins, so those made to the new version take precedence.
    this.decisions = { ...this.decisions, edits: [...migration.edits, ...this.decisions.edits] };
    return true;
  }

  /** Returns whether a stored matching now applies. */
  async #loadMatching(outcome: CheckResult, signal: AbortSignal): Promise<boolean> {
    if (!this.#mayLoadMatching || this.decisions.columns || this.decisions.hasRefusedMatching) return false;
    const { columns, values } = await this.#storedMatchings.loadDecisions(outcome);
    signal.throwIfAborted();
    // Values that are already in use take precedence, such as those from before a change of format.
    const loaded = { ...(columns && { columns }), ...(values && !this.decisions.values && { values }) };
    Object.assign(this.loadedDecisions, loaded);
    if (Object.keys(loaded).length === 0) return false;
    this.decisions = { ...this.decisions, ...loaded };
    return true;
  }

  #saveMatching(decisions: Decisions): void {
    this.#mayLoadMatching = false;
    this.#storedMatchings.saveDecisions(this.outcome, decisions);
  }
}
