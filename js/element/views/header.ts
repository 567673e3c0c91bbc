/** The header of the control: the file picker, the file name and the status. */

import { html, nothing } from "lit";
import { getValueQuestions } from "../check/result.ts";
import type { CheckStatus } from "../check/status.ts";
import type { Uploader } from "../output/uploader.ts";
import { type Context, type ControlProps, type FileContext, getProgressFraction } from "./context.ts";
import { renderButton, renderIcon, renderInlineList, renderProgressBar } from "./parts.ts";

const STATUS_ICONS = {
  checking: "table",
  failed: "attention",
  asking: "question",
  attention: "attention",
  ready: "ready",
} as const;

/** The file input is the same node in every state, so that it keeps the focus when a file arrives. */
export function renderHeader(context: Context, controlProps: ControlProps, file: FileContext | undefined) {
  const { translator, fileInput, uploader } = context;
  // An upload that was resumed after a reload has no file, so its job is displayed instead.
  const isFilled = file !== undefined || !!uploader?.hasBegun;
  const action = translator.translate(isFilled ? "replace" : "choose");
  const onFilesChosen = (event: Event) => {
    const input = event.target as HTMLInputElement;
    const files = [...(input.files ?? [])];
    // Otherwise choosing the same file again would not fire `change`.
    input.value = "";
    if (files.length > 0) fileInput.receiveSource(files);
  };
  const paste = renderButton(translator.translate("paste"), fileInput.togglePaste, {
    expanded: fileInput.isPasting,
  });
  return html`
    <div class=${isFilled ? "header" : "header empty"} part=${isFilled ? "header" : "header dropzone"}>
      ${file ? renderFileSummary(file) : uploader?.hasBegun ? renderJobSummary(context, uploader) : renderDropPrompt(context)}
      <div class="actions">
        ${file?.session.canUndo && !uploader?.hasBegun ? renderUndoButton(file) : nothing}
        <label class="pick ${isFilled ? "plain" : "primary"}" part="button ${isFilled ? "plain" : "primary"}">
          <input
            id="file"
            type="file"
            accept=${controlProps.accept ?? nothing}
            aria-label=${[controlProps.label, action].filter(Boolean).join(": ")}
            aria-describedby=${isFilled ? "name verdict" : "hint"}
            ?multiple=${controlProps.multiple}
            ?disabled=${uploader?.isWorking}
            @change=${onFilesChosen}
          />
          ${action}
        </label>
        ${isFilled ? renderRemoveButton(context, file) : paste}
      </div>
      ${file?.session.isChecking ? renderProgressBar(translator.translate("checking"), getProgressFraction(file)) : nothing}
    </div>
  `;
}

function renderDropPrompt({ translator }: Context) {
  return html`
    <span class="badge">${renderIcon("upload")}</span>
    <div class="about">
      <p class="title">${translator.translate("drop")}</p>
      <p class="muted" id="hint">${translator.translate("dropHint")}</p>
    </div>
  `;
}

/** Only an upload that the server has accepted in full is shown as a success. */
function getUploadStatus({ state, job, isDone, isWorking }: Uploader): CheckStatus {
  const failed = isWorking || state.name === "elsewhere" ? 0 : (job?.counts.failed ?? 0);
  if (failed > 0) return { state: "attention", text: "refused", values: { count: failed } };
  return { state: isDone ? "ready" : "checking", text: "checked" };
}

function renderJobSummary({ translator }: Context, uploader: Uploader) {
  const { state, text, values } = getUploadStatus(uploader);
  return html`
    <span class="badge ${state}">${renderIcon(STATUS_ICONS[state])}</span>
    <div class="about">
      <p class="title" id="name">${uploader.job?.name ?? translator.translate("control")}</p>
      <p class="verdict ${state}" part="status" id="verdict">${translator.translate(text, values)}</p>
    </div>
  `;
}

function renderFileSummary({ translator, session, status, uploader }: FileContext) {
  const { files, progress, isChecking } = session;
  const name = files.length === 1 ? files[0]?.name : translator.translate("files", { count: files.length });
  const repaired = (!isChecking && !session.error && session.outcome?.report.counts.repaired) || 0;
  const warnedCount =
    (["ready", "attention"].includes(status.state) && session.outcome?.review?.rows("warnings").length) || 0;
  const removedCount = session.decisions.edits.filter(({ remove }) => remove).length;
  const { state, text, values } = uploader?.hasBegun ? getUploadStatus(uploader) : status;
  const questionCount =
    status.state === "attention" && session.outcome && getValueQuestions(session.outcome).length;
  const facts = [
    translator.translate(text, values),
    questionCount && translator.translate("needsAnswers", { count: questionCount }),
    warnedCount && translator.translate("warningCount", { count: warnedCount }),
    removedCount && translator.translate("removedRows", { count: removedCount }),
    repaired && translator.translate("repairs", { count: repaired }),
    isChecking && progress?.rows && translator.translate("rows", { count: progress.rows }),
    isChecking && translator.formatTimeLeft(progress?.secondsLeft),
  ];
  return html`
    <span class="badge ${state}">${renderIcon(STATUS_ICONS[state])}</span>
    <div class="about">
      <p class="title" id="name">
        <span>${name}</span>
        <small>${translator.formatSize(session.size)}</small>
      </p>
      <p class="verdict ${state}" part="status" id="verdict" tabindex="-1">${renderInlineList(facts)}</p>
    </div>
  `;
}

export function undoLastChange({ session, panels, translator, announce }: FileContext): void {
  panels.draft = panels.matches = undefined;
  panels.values.reset();
  session.undo();
  announce(translator.translate("undone"));
}

function renderUndoButton(file: FileContext) {
  return renderButton(file.translator.translate("undo"), () => undoLastChange(file), {
    id: "undo",
    renderIcon: "undo",
  });
}

function renderRemoveButton({ translator, uploader, clear }: Context, file: FileContext | undefined) {
  if (file?.session.isChecking && !file.session.outcome)
    return renderButton(translator.translate("cancel"), clear, { id: "remove" });
  const label = translator.translate("removeFile");
  return html`
    <button
      type="button"
      id="remove"
      class="quiet square"
      part="button quiet"
      aria-label=${label}
      title=${label}
      ?disabled=${uploader?.isWorking}
      @click=${clear}
    >
      ${renderIcon("close")}
    </button>
  `;
}

/** An alternative to the paste shortcut, for touch devices and for discoverability. */
export function renderPasteBox({ translator, fileInput }: Context) {
  const submit = (event: SubmitEvent) => {
    event.preventDefault();
    const text = (event.target as HTMLFormElement).querySelector("textarea")?.value;
    if (text) fileInput.receiveSource(text);
  };
  return html`
    <form class="panel stack" @submit=${submit}>
      <label class="field">
        ${translator.translate("pasteLabel")}
        <textarea id="paste" rows="4" spellcheck="false" wrap="off"></textarea>
      </label>
      <div><button class="primary" part="button primary">${translator.translate("pasteCheck")}</button></div>
    </form>
  `;
}
