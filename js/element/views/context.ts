import type { Question, Schema } from "../../index.ts";
import type { CheckResult, DisplayedRow } from "../check/result.ts";
import type { RowEditor } from "../check/row-editor.ts";
import type { CheckSession } from "../check/session.ts";
import type { CheckStatus } from "../check/status.ts";
import type { FileInputController } from "../file-input.ts";
import type { GridController } from "../grid/controller.ts";
import type { MatchingDraft } from "../matching/draft.ts";
import type { ValueDraft } from "../matching/value-draft.ts";
import type { Uploader } from "../output/uploader.ts";
import type { Translator } from "../texts/translator.ts";

/** The state and callbacks that every view receives. */
export interface Context {
  translator: Translator;
  schema: Schema | undefined;
  fileInput: FileInputController;
  /** `undefined` unless the `upload` property is set. */
  uploader: Uploader | undefined;
  update(): void;
  /** If a mouse button is down, defers the next render until its click has been dispatched. */
  deferRenderUntilClick(): void;
  /** Removes the file. */
  clear(): void;
  /** After the next render, focuses the first of these selectors that matches. */
  focus(selectors: string, selection?: "all" | "end"): void;
  /** Writes `text` to the live region for screen readers. */
  announce(text: string): void;
  /** Displays an error that is not a check's result. */
  showError(error: unknown): void;
}

/** The values that the outer control derives from attributes and state. */
export interface ControlProps {
  /** The text of the control's labels. */
  label: string;
  accept: string | null;
  multiple: boolean;
  isDisabled: boolean;
  errorMessage: string | undefined;
  announcement: string;
}

/** A draft holds its own row, so a check that ends meanwhile can't move it to another. */
export interface Draft {
  row: DisplayedRow;
  /** `undefined` for the whole line. */
  column: number | undefined;
  text: string;
  /** The text before this edit; `undefined` while it is being loaded. */
  savedText: string | undefined;
}

/** The UI state of the panels and the editor. It has the lifetime of the file. */
export interface Panels {
  isFormatOpen?: boolean;
  /** Which of several files the panel shows. */
  formatFile?: string;
  isMatchingOpen?: boolean;
  /** The index of the header that the user chose to match again. */
  matchingHeader?: number;
  /** How many pages of a long field list are shown. */
  matchParts?: number;
  allCauses?: boolean;
  editsLine?: boolean;
  shownQuestions?: Question[];
  draft?: Draft | undefined;
  matches?: MatchingDraft | undefined;
  readonly values: ValueDraft;
}

export interface FileContext extends Context {
  session: CheckSession;
  /** As of this render. An event handler that needs the current one calls `getStatus`. */
  status: CheckStatus;
  getStatus(): CheckStatus;
  rowEditor: RowEditor;
  gridController: GridController;
  panels: Panels;
  maySkip: boolean;
}

/** Returns the field's `title`, or else `name`. */
export function getColumnTitle({ report }: CheckResult, name: string): string {
  return report.schema.fields.find((field) => field.name === name)?.title ?? name;
}

export function getInputValue(event: Event): string {
  return (event.target as HTMLInputElement).value;
}

/** Returns a file name prefix, unless `file` is the only chosen file. */
export function getFilePrefix(files: readonly File[], { file }: { file?: string | null }): string {
  return file && (files.length > 1 || file !== files[0]?.name) ? `${file}: ` : "";
}

/** Returns the check's progress from 0 to 1, if the total size is known. */
export function getProgressFraction({ session: { progress } }: FileContext): number | undefined {
  return progress?.totalBytes ? progress.bytes / progress.totalBytes : undefined;
}
