/** The `<csv-preflight>` element: its properties and events, and the state behind its views. */

import type { Report } from "../../index.ts";
import type { MatchStore } from "../check/match-store.ts";
import type { PreviousVersion } from "../check/migration.ts";
import { RowEditor } from "../check/row-editor.ts";
import { CheckSession } from "../check/session.ts";
import { type CheckStatus, getCheckStatus } from "../check/status.ts";
import { FileInputController } from "../file-input.ts";
import { focusAfterRender, forwardFocus, keepFocus } from "../focus.ts";
import { GridController } from "../grid/controller.ts";
import { ValueDraft } from "../matching/value-draft.ts";
import { getConvertedFile } from "../output/converted.ts";
import type { UploadSettings } from "../output/upload-state.ts";
import { getScope, Uploader } from "../output/uploader.ts";
import { clonePlainData } from "../plain-data.ts";
import { asRenderableSchema } from "../schema/fields.ts";
import { styles } from "../styles/index.ts";
import { describeError, VisitorError } from "../texts/errors.ts";
import type { Context, FileContext } from "../views/context.ts";
import { renderControl } from "../views/control.ts";
import { isModified } from "../views/grid/draft.ts";
import { ignoreRepeatedActivation, RenderDeferral } from "./clicks.ts";
import { ConfiguredControl } from "./configured-control.ts";
import { dispatchPreflightEvent } from "./events.ts";
import type { FormState } from "./form-control.ts";
import { isDisabled } from "./internals.ts";

export type ElementSource = Blob | Iterable<File> | string;

/** The state that has the lifetime of the chosen file. */
type FileState = Pick<FileContext, "session" | "rowEditor" | "gridController" | "panels">;

const ATTRIBUTES = "schema upload invalid-rows required disabled multiple accept lang aria-label".split(" ");
const PROPERTIES = "name required disabled multiple schema options texts matchStore upload source".split(" ");

export class CsvPreflight extends ConfiguredControl {
  static override styles = styles;

  static override get observedAttributes(): string[] {
    // Lit finalises the class, including its styles, when its own `observedAttributes` is read.
    const inherited: string[] = Reflect.get(ConfiguredControl, "observedAttributes", CsvPreflight) ?? [];
    return [...inherited, ...ATTRIBUTES];
  }

  #uploader: Uploader | undefined;
  #matchStore: MatchStore | undefined;
  #fileState: FileState | undefined;
  /** The edits of a file that the user removed, in case it changed on disk and is chosen again. */
  #removedVersion: PreviousVersion | undefined;
  #lastFile: File | null = null;
  #inputError: unknown;
  #announcement = "";
  readonly #fileInput = new FileInputController(this, {
    acceptsInput: () => !isDisabled(this) && !this.#uploader?.isWorking,
    hasFile: () => this.#fileState !== undefined,
    receiveSource: (source) => this.#receiveSource(source),
  });
  readonly #renderDeferral = new RenderDeferral(this);

  constructor() {
    super();
    this.addController(keepFocus(this));
    ignoreRepeatedActivation(this);
    // A property that was set before the element was defined would hide its accessor.
    for (const name of PROPERTIES.filter((name) => Object.hasOwn(this, name))) {
      const value = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
  }

  /** A URL, or the options of an upload. The element then uploads the rows itself. */
  get upload(): UploadSettings | undefined {
    return clonePlainData(this.#uploader?.settings);
  }

  set upload(value: UploadSettings | string | null | undefined) {
    const settings = clonePlainData(
      (typeof value === "string" ? value && { url: value } : value) || undefined,
    );
    const previous = this.#uploader;
    const isSameScope = getScope(settings) === getScope(previous?.settings);
    if (previous && settings && isSameScope) {
      previous.configure(settings);
    } else {
      this.#stopUploader();
      this.#uploader = settings && this.#createUploader(settings);
      // Another scope is another user, who must neither see nor send the previous user's rows.
      if (previous && !isSameScope) this.source = null;
    }
    this.onStateChange();
  }

  /** Where matchings are remembered, in place of `localStorage`. It is read once for each chosen file. */
  get matchStore(): MatchStore | undefined {
    return this.#matchStore;
  }

  set matchStore(value: MatchStore | null | undefined) {
    this.#matchStore = value ?? undefined;
  }

  /** Whether several files may be chosen, to be read as one table. */
  get multiple(): boolean {
    return this.hasAttribute("multiple");
  }

  set multiple(value: boolean) {
    this.toggleAttribute("multiple", Boolean(value));
  }

  /** The files as they were chosen. Setting it starts a check, and `null` clears the control. */
  get source(): readonly File[] | null {
    return this.#fileState?.session.files ?? null;
  }

  set source(value: ElementSource | null | undefined) {
    const isOne = typeof value === "string" || value instanceof Blob;
    const asFile = (one: Blob | string) =>
      one instanceof File ? one : new File([one], `${this.translator.translate("pastedName")}.csv`);
    const files = isOne ? [asFile(value)] : [...(value ?? [])];
    const previous =
      files.length > 0 ? (this.#fileState?.session.captureEdits() ?? this.#removedVersion) : undefined;
    this.#fileState?.session.suspend();
    this.#fileState = files.length > 0 ? this.#createFileState(files, previous) : undefined;
    this.#removedVersion = undefined;
    this.#fileInput.isPasting = false;
    this.#inputError = undefined;
    this.#announcement = this.#fileState ? this.translator.translate("checking") : "";
    this.#uploader?.reset();
    void this.#fileState?.session.check();
    this.onStateChange();
  }

  /** The last check's report; `null` while there is none, or a check is running. */
  get report(): Report | null {
    const session = this.#fileState?.session;
    return (session && !session.isChecking && !session.error && session.outcome?.report) || null;
  }

  /** The converted file; `null` unless it may be submitted. */
  get file(): File | null {
    const fileState = this.#fileState;
    const outcome = fileState?.session.outcome;
    if (
      !fileState ||
      !outcome?.blob ||
      this.#getStatus(fileState).state !== "ready" ||
      isModified(fileState.panels.draft)
    )
      return null;
    return getConvertedFile(outcome.blob, fileState.session.files[0]?.name, outcome.options);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    void this.loadLanguage();
    this.#fileState?.session.resume();
    this.#uploader?.stored.startWatching();
    this.onStateChange();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // An element that is only being moved is connected again by then.
    queueMicrotask(() => {
      if (this.isConnected) return;
      this.#fileState?.session.suspend();
      // An app removes the element at sign-out, and further requests would carry the next user's cookie.
      this.#stopUploader();
    });
  }

  override attributeChangedCallback(name: string, old: string | null, value: string | null): void {
    if (value === old) return;
    if (name === "schema" || name === "upload") this[name] = value;
    if (name === "lang") void this.loadLanguage();
    this.onStateChange();
  }

  formResetCallback(): void {
    this.source = null;
  }

  /** Runs within each change, not at the next render, so that the form never holds a stale value. @internal */
  protected override onStateChange(): void {
    super.onStateChange();
    this.updateFormState(this.#getFormState());
  }

  /** @internal */
  protected override onReconfigure(hasOtherSettings: boolean): void {
    // Other settings produce other rows than the uploaded ones. A new function may just come from a render.
    if (hasOtherSettings && this.#fileState) this.#uploader?.reset();
    this.#fileState?.session.reconfigure();
    this.onStateChange();
  }

  protected override async scheduleUpdate(): Promise<void> {
    if (this.#renderDeferral.pending) await this.#renderDeferral.pending;
    await super.scheduleUpdate();
  }

  protected override render(): unknown {
    const context = this.#createContext();
    // With a file, the check reports a schema that failed to load.
    const error = this.#inputError ?? (!this.#fileState && this.loadedSchema.error);
    const controlProps = {
      label: this.labelText,
      accept: this.getAttribute("accept"),
      multiple: this.multiple,
      isDisabled: isDisabled(this),
      errorMessage: error ? describeError(this.translator, error) : undefined,
      announcement: this.#announcement,
    };
    return renderControl(
      context,
      controlProps,
      this.#fileState && this.#createFileContext(context, this.#fileState),
    );
  }

  protected override updated(): void {
    this.#fileState?.gridController.scroller.applyScrollPosition();
    if (this.#fileState && !this.#fileState.session.isChecking) forwardFocus(this);
    // The render may have replaced the validation anchor.
    this.updateFormState(this.#getFormState());
    if (this.file === this.#lastFile) return;
    this.#lastFile = this.file;
    this.dispatchEvent(new Event("change", { bubbles: true }));
  }

  #createContext(): Context {
    return {
      translator: this.translator,
      schema: asRenderableSchema(this.loadedSchema.schema),
      fileInput: this.#fileInput,
      uploader: this.#uploader,
      update: () => this.onStateChange(),
      deferRenderUntilClick: () => this.#renderDeferral.deferUntilClick(),
      clear: () => {
        this.#setUserSource(null);
        void focusAfterRender(this, "#file");
      },
      focus: (selectors, selection) => focusAfterRender(this, selectors, selection),
      announce: (text) => {
        this.#announcement = text;
        this.requestUpdate();
      },
      showError: (error) => this.#showError(error),
    };
  }

  #createFileContext(context: Context, fileState: FileState): FileContext {
    const getStatus = () => this.#getStatus(fileState);
    return { ...context, ...fileState, status: getStatus(), getStatus, maySkip: this.maySkip };
  }

  #getStatus({ session, panels: { isMatchingOpen, matches, values } }: FileState): CheckStatus {
    const { outcome, decisions } = session;
    const hasColumnChanges = isMatchingOpen && matches?.hasChanges && matches.outcome === outcome;
    const rows = outcome ? values.listRows(outcome, decisions.values) : [];
    const valuesText = values.getChangedRows(rows).length > 0 ? "needsValues" : undefined;
    return getCheckStatus(session, this.maySkip, hasColumnChanges ? "needsMatching" : valuesText);
  }

  #getFormState(): FormState {
    const { translator } = this;
    const [fileState, uploader] = [this.#fileState, this.#uploader];
    const invalidate = (message: string): FormState => ({ validityFlag: "badInput", message });
    if (fileState) {
      const { state, text, values } = this.#getStatus(fileState);
      if (state === "failed") return invalidate(describeError(translator, fileState.session.error));
      if (state !== "ready") return invalidate(translator.translate(text, values));
      if (isModified(fileState.panels.draft)) return invalidate(translator.translate("needsSave"));
    } else if (!uploader?.hasBegun) {
      return this.required ? { validityFlag: "valueMissing", message: translator.translate("missing") } : {};
    }
    if (!uploader) return { value: this.file };
    if (uploader.state.name === "refused") return invalidate(translator.translate("allRefused"));
    return uploader.isDone ? {} : invalidate(translator.translate("needsUpload"));
  }

  #createUploader(settings: UploadSettings): Uploader {
    const uploader = new Uploader(settings, {
      hasFile: () => this.#fileState !== undefined,
      onChange: () => this.onStateChange(),
      onFinish: (detail) => dispatchPreflightEvent(this, "uploaded", detail),
      recheckFile: () => {
        this.onReconfigure(false);
        return new VisitorError("outdated");
      },
    });
    if (this.isConnected) uploader.stored.startWatching();
    return uploader;
  }

  #stopUploader(): void {
    this.#uploader?.stored.stopWatching();
    this.#uploader?.stop();
  }

  #createFileState(files: File[], previous: PreviousVersion | undefined): FileState {
    const requestRender = () => this.requestUpdate();
    const session = new CheckSession(
      files,
      {
        resolveOptions: () => this.resolveOptions(),
        getMatchStore: () => this.#matchStore,
        onChange: () => this.onStateChange(),
        onCheckEnd: () => this.#onCheckEnd(),
      },
      previous,
    );
    return {
      session,
      rowEditor: new RowEditor(session, requestRender),
      gridController: new GridController(requestRender),
      panels: { values: new ValueDraft() },
    };
  }

  #receiveSource(source: File[] | string): void {
    if (typeof source !== "string" && source.length > 1 && !this.multiple)
      this.#showError(new VisitorError("oneFile"));
    else this.#setUserSource(source);
  }

  #setUserSource(source: File[] | string | null): void {
    const previous = source === null ? this.#fileState?.session.captureEdits() : undefined;
    this.source = source;
    this.#removedVersion = previous;
    dispatchPreflightEvent(this, "pick", { source: this.source });
  }

  #showError(error: unknown): void {
    this.#inputError = error;
    this.requestUpdate();
  }

  #onCheckEnd(): void {
    if (!this.#fileState) return;
    const { session } = this.#fileState;
    const { text, values } = this.#getStatus(this.#fileState);
    this.#announcement = this.translator.translate(text, values);
    this.onStateChange();
    const rest = session.error ? { error: session.error } : { milliseconds: session.outcome?.milliseconds };
    dispatchPreflightEvent(this, "preflight", { report: this.report, file: this.file, ...rest });
  }
}
