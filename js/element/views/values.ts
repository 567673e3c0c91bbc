/** The panel that matches the file's texts to a field's allowed values. A suggestion applies only if it is chosen. */

import { html, noChange, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { repeat } from "lit/directives/repeat.js";
import { truncate } from "../../shared/truncate.ts";
import type { CheckResult } from "../check/result.ts";
import { getValueRowKey, type ValueRow, type ValueTarget } from "../matching/value-draft.ts";
import { getAllowedValues, getValueLabels, mayBeEmpty } from "../schema/fields.ts";
import { type FileContext, getInputValue } from "./context.ts";
import {
  getSelectedAction,
  MAX_VALUE_OPTIONS,
  renderActionOption,
  renderValueOptions,
} from "./matching/options.ts";
import { renderButton, renderLink } from "./parts.ts";

const ROWS_PER_PAGE = 10;

export function renderValueMatching(context: FileContext, outcome: CheckResult) {
  const { translator, session, panels, update, focus } = context;
  const draft = panels.values;
  const rows = draft.listRows(outcome, outcome.decisions.values);
  if (rows.length === 0) return nothing;
  const groups = [...Map.groupBy(rows, ({ field }) => field)];
  const limit = draft.pageCount * ROWS_PER_PAGE;
  const hiddenCount = groups.reduce((sum, [, own]) => sum + Math.max(0, own.length - limit), 0);
  const hasChanges = draft.getChangedRows(rows).length > 0;

  const confirm = () => {
    const values = draft.mergeInto(session.decisions.values, rows);
    draft.reset();
    session.applyValueMap(values);
    focus("#verdict");
  };
  const cancel = () => {
    draft.reset();
    update();
    focus(".value-matches select, #verdict");
  };
  const showMore = () => {
    draft.pageCount++;
    update();
  };
  // Until the check with the confirmed values has ended, the rows are those of the previous one.
  const isOutdated = outcome.decisions.values !== session.decisions.values;
  return html`<section class="panel stack value-matches" part="panel values" ?inert=${isOutdated}>
    ${groups.map(
      ([field, own], groupIndex) => html`<fieldset>
        <legend>${translator.translate("valuesHeading", { column: field.title ?? field.name })}</legend>
        <div class="matches">
          ${repeat(own.slice(0, limit), getValueRowKey, (row, index) => renderRow(context, outcome, row, `value-${groupIndex}-${index}`))}
        </div>
      </fieldset>`,
    )}
    <div class="bar">
      <div class="actions">
        ${renderButton(translator.translate("confirmValues"), confirm, { kind: "primary", disabled: !hasChanges })}
        ${hasChanges || draft.isOpen ? renderButton(translator.translate("cancel"), cancel) : nothing}
      </div>
      ${hiddenCount > 0 ? renderLink(translator.translate("moreValues", { count: hiddenCount }), showMore) : nothing}
    </div>
  </section>`;
}

function renderRow(context: FileContext, outcome: CheckResult, row: ValueRow, id: string) {
  const { translator, panels, update, focus } = context;
  const { field, text, count, suggestion } = row;
  const target = panels.values.getTarget(row);
  const select = (selected: ValueTarget) => {
    panels.values.selectTarget(row, selected);
    update();
  };
  const acceptSuggestion = () => {
    select(suggestion);
    focus(`#${id}`);
  };
  const suggestionLabel = suggestion && truncate(getValueLabels(field).get(suggestion) ?? suggestion, 40);
  return html`<div class="match value" part="match">
    <label for=${id}>
      <span class="text">${truncate(text)}</span>
      ${count === undefined ? nothing : html`<span class="muted">(${translator.translate("rows", { count })})</span>`}
    </label>
    <span class="arrow" aria-hidden="true">→</span>
    ${renderTargetControl(context, outcome, row, id, select)}
    <div class="samples">
      ${suggestionLabel && target === undefined ? renderLink(translator.translate("useSuggestion", { value: suggestionLabel }), acceptSuggestion) : nothing}
    </div>
  </div>`;
}

function renderTargetControl(
  { translator, panels }: FileContext,
  { report }: CheckResult,
  row: ValueRow,
  id: string,
  select: (target: ValueTarget) => void,
) {
  const target = panels.values.getTarget(row);
  const allowed = getAllowedValues(row.field);
  if (allowed.length > MAX_VALUE_OPTIONS) {
    const onInput = (event: Event) => select(allowed.find((value) => value === getInputValue(event).trim()));
    return html`<input
      id=${id}
      type="text"
      autocomplete="off"
      placeholder=${translator.translate("typeValue")}
      .value=${target ?? noChange}
      @input=${onInput}
    />`;
  }
  const onChange = (event: Event) => {
    const action = getSelectedAction(event);
    select(action === undefined ? getInputValue(event) : action === "empty" ? null : undefined);
  };
  const prompt = translator.translate(row.appliedTarget === undefined ? "pick" : "unmatchValue");
  return html`<select id=${id} @change=${onChange}>
    ${renderActionOption("none", prompt, target === undefined)}
    ${guard([row.field, target], () => renderValueOptions(row.field, target))}
    ${mayBeEmpty(report.schema, row.field) ? renderActionOption("empty", translator.translate("leaveEmpty"), target === null) : nothing}
  </select>`;
}
