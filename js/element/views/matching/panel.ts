/** The panel that matches the file's columns to the schema's fields. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Field, PreviewColumn } from "../../../index.ts";
import { truncate } from "../../../shared/truncate.ts";
import type { CheckResult, Header } from "../../check/result.ts";
import { findUnmatchedHeader } from "../../check/unmatched.ts";
import { MatchingDraft } from "../../matching/draft.ts";
import { createInitialFormula, type FormulaOption } from "../../matching/initial-formula.ts";
import { formatDefault, isUnique } from "../../schema/fields.ts";
import { isComplete, isFormula, NO_COLUMN } from "../../schema/formula.ts";
import type { Translator } from "../../texts/translator.ts";
import { type FileContext, getInputValue } from "../context.ts";
import { renderButton, renderLink } from "../parts.ts";
import { renderFormula } from "./formula.ts";
import { getSelectedAction, renderActionOption, renderColumnOptions, renderOption } from "./options.ts";

/** Each select lists every column, so the fields of a wide file are paginated. */
const MAX_OPTIONS = 2500;
const MAX_LISTED_NAMES = 12;
const MAX_KEEPABLE_COLUMNS = 200;
const FORMULA_LABELS = {
  split: "optionSplit",
  combine: "optionCombine",
  constant: "optionConstant",
} as const;

export function renderMatching(context: FileContext, outcome: CheckResult, header: Header) {
  const { translator, panels, session, update, focus } = context;
  if (panels.matches?.header !== header)
    panels.matches = new MatchingDraft(session.files, outcome, header, panels.matches);
  const { matches, matchParts = 1 } = panels;
  const listsAll = panels.isMatchingOpen || outcome.decisions.hasRefusedMatching;
  const listed = matches.fields.filter((field) => listsAll || matches.needsAttention(field));
  const shown = listed.slice(0, matchParts * Math.ceil(MAX_OPTIONS / header.columns.length));
  const hidden = matches.fields.length - shown.length;
  const disabled = !mayConfirm(context, matches);

  const confirm = async () => {
    // The click may directly follow the last character of a value.
    await matches.samples.waitForResults();
    if (panels.matches !== matches || matches.isConfirmed || !mayConfirm(context, matches)) return;
    panels.isMatchingOpen = false;
    panels.matchingHeader = 0;
    matches.isConfirmed = true;
    session.applyMatching(header, matches.result, (name) => matches.isUnchanged(name));
    focus("#verdict");
  };
  const cancel = () => {
    panels.isMatchingOpen = false;
    panels.matches = undefined;
    update();
    focus("#verdict");
  };
  const mayCancel = panels.isMatchingOpen && !findUnmatchedHeader(outcome);
  const showMore = () => {
    if (shown.length < listed.length) panels.matchParts = matchParts + 1;
    else panels.isMatchingOpen = true;
    update();
  };
  const rows = html`<fieldset>
    <legend>${translator.translate("matchHeading")}</legend>
    ${matches.allowsFormulas ? html`<p class="hint muted">${translator.translate("matchHint")}</p>` : nothing}
    <div class="matches">
      ${repeat(
        shown,
        (field) => field,
        (field, position) => renderFieldRow(context, matches, field, position),
      )}
    </div>
  </fieldset>`;
  const notice = describeMatching(translator, matches);
  return html`<section class="panel stack" part="panel matching">
    ${renderFileSelector(context, outcome, header)} ${shown.length > 0 ? rows : nothing}
    ${renderKeptColumns(context, matches)}
    ${notice ? html`<p class=${disabled ? "note" : ""} role="status">${notice}</p>` : nothing}
    <div class="bar">
      <div class="actions">
        ${renderButton(translator.translate("confirmColumns"), confirm, { kind: "primary", disabled })}
        ${mayCancel ? renderButton(translator.translate("cancel"), cancel) : nothing}
      </div>
      ${hidden > 0 ? renderLink(translator.translate("moreColumns", { count: hidden }), showMore) : nothing}
    </div>
  </section>`;
}

function mayConfirm({ update }: FileContext, matches: MatchingDraft): boolean {
  const isReady = (field: Field) => {
    const source = matches.getSource(field);
    if (!isFormula(source)) return ["matched", "suggested"].includes(matches.getFieldState(field));
    return isComplete(source) && matches.samples.getResult(field, source, update)?.isValid !== false;
  };
  const isTooWide = matches.outcome.options.extraColumns === "error" && matches.unusedColumns.length > 0;
  return !isTooWide && matches.fields.every(isReady);
}

/** With several headers, names the files that have `header`. Once all are matched, it is a selector. */
function renderFileSelector(
  { translator, panels, update }: FileContext,
  outcome: CheckResult,
  header: Header,
) {
  const { headers = [] } = outcome;
  if (headers.length < 2) return nothing;
  const label = ({ files }: Header) => formatNames(translator, files).names;
  if (findUnmatchedHeader(outcome)) return html`<p><b>${label(header)}</b></p>`;
  const pick = (event: Event) => {
    panels.matchingHeader = Number(getInputValue(event));
    update();
  };
  return html`<label class="field">
    ${translator.translate("file")}
    <select @change=${pick}>
      ${headers.map((it, index) => html`<option value=${index} .selected=${live(it === header)}>${label(it)}</option>`)}
    </select>
  </label>`;
}

function formatNames(translator: Translator, all: string[]) {
  const more =
    all.length > MAX_LISTED_NAMES
      ? [translator.translate("more", { count: all.length - MAX_LISTED_NAMES })]
      : [];
  const named = all
    .slice(0, MAX_LISTED_NAMES)
    .map((name) => translator.translate("quoted", { text: truncate(name) }));
  return { count: all.length, names: translator.formatList([...named, ...more]) };
}

function renderFieldRow(context: FileContext, matches: MatchingDraft, field: Field, position: number) {
  const { translator, update } = context;
  const [source, state] = [matches.getSource(field), matches.getFieldState(field)];
  const id = `match-${position}`;
  const choose = (event: Event) => {
    const option = getSelectedAction(event) as FormulaOption | undefined;
    matches.selectSource(
      field,
      option ? createInitialFormula(matches, field, option) : getInputValue(event) || NO_COLUMN,
    );
    update();
  };
  const samples = matches.columns.find(({ name }) => name === source)?.samples ?? [];
  const hasDefault = source === NO_COLUMN && field.default !== undefined;
  const none = translator.translate(matches.isOptional(field) ? "noColumn" : "pick");
  return html`<div class="match ${state}" part="match">
    <label id="${id}-label" for=${id}>${field.title ?? field.name}</label>
    <select id=${id} aria-describedby="samples-${position}" @change=${choose}>
      ${renderOption("", none, source === NO_COLUMN)} ${renderColumnOptions(matches.columns, source)}
      ${matches.allowsFormula(field) ? renderFormulaOptions(translator, matches, field) : nothing}
    </select>
    <p class="samples" id="samples-${position}">
      ${state === "suggested" ? html`<b>${translator.translate("suggested")}</b>` : nothing}
      ${hasDefault ? translator.translate("usesDefault", { value: formatDefault(field) }) : formatSamples(samples)}
    </p>
    ${isFormula(source) ? renderFormula(context, matches, field, source, id) : nothing}
  </div>`;
}

function formatSamples(samples: string[]): string {
  return samples.map((sample) => truncate(sample, 40)).join(" · ");
}

function renderFormulaOptions(translator: Translator, matches: MatchingDraft, field: Field) {
  const source = matches.getSource(field);
  const kind = isFormula(source) ? source.kind : undefined;
  const selected = kind === undefined || kind === "split" || kind === "constant" ? kind : "combine";
  const isOffered = {
    split: true,
    combine: matches.columns.length > 1,
    constant: !isUnique(matches.outcome.report.schema, field),
  };
  return html`<optgroup label=${translator.translate("otherSources")}>
    ${(["split", "combine", "constant"] as const)
      .filter((option) => isOffered[option] || option === selected)
      .map((option) =>
        renderActionOption(option, translator.translate(FORMULA_LABELS[option]), option === selected),
      )}
  </optgroup>`;
}

/** Under `extraColumns: "keep"`, each column that no field uses is imported unless the user clears its checkbox. */
function renderKeptColumns({ translator, update }: FileContext, matches: MatchingDraft) {
  const isOffered = matches.outcome.options.extraColumns === "keep" && matches.allowsFormulas;
  const columns = isOffered ? matches.unusedColumns.slice(0, MAX_KEEPABLE_COLUMNS) : [];
  if (columns.length === 0) return nothing;
  const renderColumn = (column: PreviewColumn) => {
    const onChange = ({ target }: Event) => {
      matches.setKept(column, (target as HTMLInputElement).checked);
      update();
    };
    return html`<div class="match" part="match">
      <label class="consent">
        <input type="checkbox" .checked=${live(matches.isKept(column))} @change=${onChange} />
        ${translator.translate("keepColumn", { name: truncate(column.name) })}
      </label>
      <p class="samples">${formatSamples(column.samples)}</p>
    </div>`;
  };
  return html`<fieldset>
    <legend>${translator.translate("keepHeading")}</legend>
    <div class="matches">${repeat(columns, ({ name }) => name, renderColumn)}</div>
  </fieldset>`;
}

/** Returns why the matching can't be confirmed, or which columns it leaves out. */
function describeMatching(translator: Translator, matches: MatchingDraft): string | undefined {
  const describeNames = (all: string[]) => formatNames(translator, all);
  const { fields, unusedColumns, outcome } = matches;
  const shared = fields.find((field) => matches.getFieldState(field) === "shared");
  const lacking = fields.filter((field) => matches.getFieldState(field) === "lacking");
  if (shared) return translator.translate("chosenTwice", describeNames([String(matches.getSource(shared))]));
  if (lacking.length > unusedColumns.length)
    return translator.translate(
      matches.allowsFormulas ? "lacksSources" : "lacksColumns",
      describeNames(lacking.map(({ name, title }) => title ?? name)),
    );
  const isUnfinished =
    lacking.length > 0 || fields.some((field) => matches.getFieldState(field) === "incomplete");
  if (isUnfinished || unusedColumns.length === 0 || outcome.options.extraColumns === "keep") return undefined;
  const key = outcome.options.extraColumns === "error" ? "forbiddenColumns" : "spareColumns";
  return translator.translate(key, describeNames(unusedColumns.map(({ name }) => name)));
}
