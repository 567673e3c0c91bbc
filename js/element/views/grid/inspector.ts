/** The panel under the grid: the issues of the cursor's row, and the editor. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { truncate } from "../../../shared/truncate.ts";
import type { CheckResult, DisplayedRow } from "../../check/result.ts";
import { getAllowedValues } from "../../schema/fields.ts";
import type { Draft } from "../context.ts";
import { type FileContext, getColumnTitle, getFilePrefix, getInputValue } from "../context.ts";
import { renderButton, renderLink } from "../parts.ts";
import { findCursorInputs, renderInputButtons } from "./derived.ts";
import { getActiveDraft, isModified, removeRow, saveDraft } from "./draft.ts";
import { renderRowFindings } from "./row-findings.ts";

const MAX_BUTTON_VALUE_LENGTH = 24;
const MAX_SUGGESTIONS = 500;
const MAX_FIELD_LINES = 4;

export function renderInspector(context: FileContext, outcome: CheckResult) {
  const { translator, session } = context;
  const draft = getActiveDraft(context);
  if (!draft) return html`<div class="inspector"></div>`;
  const { row, column } = draft;
  const onFocusOut = ({ currentTarget, relatedTarget }: FocusEvent) => {
    // Switching to another window must not save an incomplete value.
    if (!document.hasFocus() || (currentTarget as Node).contains(relatedTarget as Node)) return;
    if (isModified(context.panels.draft)) context.deferRenderUntilClick();
    saveDraft(context);
  };
  const name = column === undefined ? undefined : outcome.report.columns[column]?.name;
  const allowed = getAllowedValues(outcome.report.schema.fields.find((field) => field.name === name));
  const labelValues = { line: String(row.line), column: name && getColumnTitle(outcome, name) };
  const inputs = findCursorInputs(context);
  const cursorName = outcome.report.columns[context.gridController.cursor.column]?.name;
  const renderField = () => html`
    <label for="value">
      ${getFilePrefix(session.files, row)}${translator.translate(name === undefined ? "lineLabel" : "cellLabel", labelValues)}
    </label>
    ${field(context, draft, allowed)} ${renderSaveButtons(context, draft, name)}
  `;
  return html`
    <div class="inspector" part="inspector" tabindex="-1" @focusout=${onFocusOut}>
      <div id="findings">${renderRowFindings(context, row, name ?? cursorName)}</div>
      <fieldset class="editor" ?disabled=${row.isRemoved}>
        ${inputs.length > 0 ? renderInputButtons(context, outcome, inputs) : renderField()} ${renderRowLinks(context, row)}
      </fieldset>
    </div>
  `;
}

function finishEdit(context: FileContext, everywhere: boolean): void {
  saveDraft(context, { everywhere, advance: true });
  context.panels.editsLine = false;
  context.focus("#grid");
}

function renderSaveButtons(context: FileContext, draft: Draft, column: string | undefined) {
  const { translator } = context;
  const disabled = !isModified(draft);
  // Replacing all duplicates with one value would only produce new duplicates.
  const isInvalid = draft.row.issues?.some((it) => it.column === column && !it.code.startsWith("duplicate"));
  const offersAll = column !== undefined && (!disabled || isInvalid);
  const value = truncate(draft.savedText ?? "", MAX_BUTTON_VALUE_LENGTH);
  const saveAll = translator.translate(value ? "saveAll" : "fillAll", { value });
  return html`
    <div class="actions">
      ${renderButton(translator.translate("save"), () => finishEdit(context, false), { id: "save", kind: "primary", disabled })}
      ${offersAll ? renderButton(saveAll, () => finishEdit(context, true), { id: "save-all", disabled }) : nothing}
    </div>
  `;
}

function renderRowLinks(context: FileContext, row: DisplayedRow) {
  const { translator, panels, rowEditor, focus } = context;
  const toggleLine = () => {
    saveDraft(context);
    panels.editsLine = !panels.editsLine;
    focus("#value", "end");
  };
  const allowRepair = (repair: boolean) => () => {
    panels.draft = undefined;
    rowEditor.allowRepair(row, repair);
    focus("#grid");
  };
  const isRefused = rowEditor.getRowEdits(row).some((edit) => edit.repair === false);
  return html`
    <div class="links">
      ${row.repair ? renderLink(translator.translate("refuseRepair"), allowRepair(false)) : nothing}
      ${isRefused ? renderLink(translator.translate("allowRepair"), allowRepair(true)) : nothing}
      ${row.cells ? renderLink(translator.translate(panels.editsLine ? "editCell" : "editLine"), toggleLine) : nothing}
      ${renderLink(translator.translate("removeRow"), () => removeRow(context))}
    </div>
  `;
}

function field(context: FileContext, draft: Draft, allowed: string[]) {
  const { panels, update } = context;
  // The draft is created on focus, which binds the field to its cell.
  const updateDraft = (event: Event) => {
    if (draft.savedText !== undefined) panels.draft = { ...draft, text: getInputValue(event) };
    update();
  };
  const onKey = (event: KeyboardEvent) => {
    const ends = event.key === "Escape" || (event.key === "Enter" && !event.shiftKey);
    if (event.key === "F8") {
      event.preventDefault();
      finishEdit(context, false);
      void context.gridController.nextError();
    }
    if (event.isComposing || !ends) return;
    event.preventDefault();
    event.stopPropagation();
    if (event.key === "Escape") panels.draft = undefined;
    finishEdit(context, event.ctrlKey || event.metaKey);
  };
  const description = draft.row.issues?.length || draft.row.warnings?.length ? "findings" : nothing;
  // An input drops line breaks, but only an input supports a datalist.
  return allowed.length > 0 && !draft.savedText?.includes("\n")
    ? html`
        <input
          id="value"
          list="allowed"
          autocomplete="off"
          aria-describedby=${description}
          .value=${live(draft.text)}
          @focus=${updateDraft}
          @input=${updateDraft}
          @keydown=${onKey}
        />
        <datalist id="allowed">
          ${allowed.slice(0, MAX_SUGGESTIONS).map((value) => html`<option value=${value}></option>`)}
        </datalist>
      `
    : html`
        <textarea
          id="value"
          class=${draft.column === undefined ? "code" : ""}
          rows=${Math.min(MAX_FIELD_LINES, draft.text.split("\n").length)}
          spellcheck="false"
          ?readonly=${draft.savedText === undefined}
          aria-describedby=${description}
          .value=${live(draft.text)}
          @focus=${updateDraft}
          @input=${updateDraft}
          @keydown=${onKey}
        ></textarea>
      `;
}
