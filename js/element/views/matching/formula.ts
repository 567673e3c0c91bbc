/** The controls of a formula, under its field in the matcher, and its first results. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import type { Field } from "../../../index.ts";
import { truncate } from "../../../shared/truncate.ts";
import type { MatchingDraft } from "../../matching/draft.ts";
import { findSeparator } from "../../matching/initial-formula.ts";
import { getAllowedValues, getExampleValue } from "../../schema/fields.ts";
import {
  COMBINE_KINDS,
  type ColumnFormula,
  type CombineKind,
  type Formula,
  isArithmetic,
  isComplete,
  isNumeric,
  NO_COLUMN,
  SPLIT_PARTS,
  type SplitPart,
} from "../../schema/formula.ts";
import type { TextKey } from "../../texts/translator.ts";
import { type FileContext, getInputValue } from "../context.ts";
import { renderLink } from "../parts.ts";
import {
  getSelectedAction,
  MAX_VALUE_OPTIONS,
  renderActionOption,
  renderColumnOptions,
  renderOption,
  renderValueOptions,
} from "./options.ts";

const SEPARATOR_NAMES = new Map<string, TextKey>([
  [" ", "separatorSpace"],
  [",", "separatorComma"],
  [", ", "separatorCommaSpace"],
  [";", "separatorSemicolon"],
  ["-", "separatorHyphen"],
  ["/", "separatorSlash"],
  ["", "separatorNone"],
]);
const PART_NAMES = {
  first: "partFirst",
  rest: "partRest",
  initial: "partInitial",
  last: "partLast",
} as const;
const KIND_NAMES = {
  join: "kindJoin",
  subtract: "kindSubtract",
  add: "kindAdd",
  coalesce: "kindCoalesce",
} as const;
const OPERATORS = { split: "", join: " + ", subtract: " − ", add: " + ", coalesce: ", " };
const MAX_EXAMPLE_LENGTH = 40;

interface FormulaContext extends FileContext {
  matches: MatchingDraft;
  field: Field;
  /** The prefix of the controls' IDs. */
  id: string;
  setFormula(formula: Formula): void;
}

export function renderFormula(
  file: FileContext,
  matches: MatchingDraft,
  field: Field,
  formula: Formula,
  id: string,
) {
  const setFormula = (changed: Formula) => {
    matches.selectSource(field, changed);
    file.update();
  };
  const context = { ...file, matches, field, id, setFormula };
  return html`<div class="formula" part="formula" role="group" aria-labelledby="${id}-label">
    <div class="controls">${renderControls(context, formula)}</div>
    <div id="${id}-result" role="status">${renderResult(context, formula)}</div>
  </div>`;
}

function renderControls(context: FormulaContext, formula: Formula) {
  if (formula.kind === "constant") return renderConstant(context, formula.value);
  return formula.kind === "split" ? renderSplit(context, formula) : renderCombination(context, formula);
}

function renderSelect(id: string, label: string, options: unknown, onChange: (event: Event) => void) {
  return html`<div class="field">
    <label for=${id}>${label}</label>
    <select id=${id} @change=${onChange}>${options}</select>
  </div>`;
}

function renderConstant(
  { translator, field, matches, id, setFormula, update }: FormulaContext,
  value: string,
) {
  const label = translator.translate("constantValue");
  const onChange = (event: Event) => setFormula({ kind: "constant", value: getInputValue(event) });
  const allowedCount = getAllowedValues(field).length;
  const prompt = renderOption("", translator.translate("pick"), value === "");
  if (allowedCount > 0 && allowedCount <= MAX_VALUE_OPTIONS)
    return renderSelect(`${id}-0`, label, [prompt, renderValueOptions(field, value)], onChange);
  if (field.type === "boolean") {
    const texts = { yes: field.trueValues?.[0] ?? "true", no: field.falseValues?.[0] ?? "false" };
    const options = (["yes", "no"] as const).map((key) =>
      renderOption(texts[key], translator.translate(key), texts[key] === value),
    );
    return renderSelect(`${id}-0`, label, [prompt, options], onChange);
  }
  const formula = { kind: "constant", value } as const;
  const isInvalid =
    isComplete(formula) && matches.samples.getResult(field, formula, update)?.isValid === false;
  const example = getExampleValue(field);
  return html`<div class="field">
    <label for="${id}-0">${label}</label>
    <input
      id="${id}-0"
      type="text"
      autocomplete="off"
      placeholder=${example ? translator.translate("forExample", { value: example }) : nothing}
      aria-describedby="${id}-result"
      aria-invalid=${isInvalid}
      .value=${live(value)}
      @input=${onChange}
    />
  </div>`;
}

function renderSplit(context: FormulaContext, formula: Extract<Formula, { kind: "split" }>) {
  const { translator, matches, id, setFormula } = context;
  const [column] = formula.columns;
  const selectColumn = (event: Event) => {
    const name = getInputValue(event);
    setFormula({
      ...formula,
      columns: [name],
      separator: findSeparator(matches, name),
      hasCustomSeparator: undefined,
    });
  };
  const selectPart = (event: Event) => setFormula({ ...formula, part: getInputValue(event) as SplitPart });
  const columns = [
    renderOption(NO_COLUMN, translator.translate("pick"), column === NO_COLUMN),
    renderColumnOptions(matches.columns, column),
  ];
  const parts = SPLIT_PARTS.map((part) =>
    renderOption(part, translator.translate(PART_NAMES[part]), part === formula.part),
  );
  return html`${renderSelect(`${id}-0`, translator.translate("splitColumn"), columns, selectColumn)}
  ${renderSeparator(context, formula)} ${renderSelect(`${id}-part`, translator.translate("splitPart"), parts, selectPart)}`;
}

function renderCombination(context: FormulaContext, formula: Extract<Formula, { kind: CombineKind }>) {
  const { translator, matches, field, id, setFormula, focus } = context;
  const selectKind = (event: Event) => {
    const kind = getInputValue(event) as CombineKind;
    setFormula({ kind, columns: formula.columns, ...(kind === "join" && { separator: " " }) });
  };
  const kinds = COMBINE_KINDS.filter((kind) => isNumeric(field) || !isArithmetic({ kind, columns: [] })).map(
    (kind) => renderOption(kind, translator.translate(KIND_NAMES[kind]), kind === formula.kind),
  );
  const renderOperand = (column: string, index: number) => {
    const onChange = (event: Event) =>
      setFormula({ ...formula, columns: formula.columns.with(index, getInputValue(event)) });
    const options = [
      renderOption(NO_COLUMN, translator.translate("pick"), column === NO_COLUMN),
      renderColumnOptions(matches.columns, column),
    ];
    const key = formula.kind === "subtract" && index > 0 ? "subtractedColumn" : "operandColumn";
    return renderSelect(
      `${id}-${index}`,
      translator.translate(key, { number: index + 1 }),
      options,
      onChange,
    );
  };
  const setColumns = (columns: string[]) => () => {
    setFormula({ ...formula, columns });
    focus(`#${id}-${columns.length - 1}`);
  };
  const { columns } = formula;
  return html`${renderSelect(`${id}-kind`, translator.translate("combineKind"), kinds, selectKind)}
    ${columns.map(renderOperand)} ${formula.kind === "join" ? renderSeparator(context, formula) : nothing}
    <div class="links">
      ${columns.length < matches.columns.length ? renderLink(translator.translate("addOperand"), setColumns([...columns, NO_COLUMN])) : nothing}
      ${columns.length > 2 ? renderLink(translator.translate("removeOperand"), setColumns(columns.slice(0, -1))) : nothing}
    </div>`;
}

function renderSeparator({ translator, id, setFormula }: FormulaContext, formula: ColumnFormula) {
  const { separator = "", hasCustomSeparator = false } = formula;
  // The engine trims the parts of a split, so a space after the comma changes nothing.
  const unused = formula.kind === "split" ? ["", ", "] : [","];
  const options = [...SEPARATOR_NAMES]
    .filter(([text]) => !unused.includes(text))
    .map(([text, key]) =>
      renderOption(text, translator.translate(key), !hasCustomSeparator && text === separator),
    );
  const onChange = (event: Event) => {
    const isCustom = getSelectedAction(event) !== undefined;
    setFormula({
      ...formula,
      separator: isCustom ? "" : getInputValue(event),
      hasCustomSeparator: isCustom || undefined,
    });
  };
  const custom = renderActionOption("custom", translator.translate("separatorOther"), hasCustomSeparator);
  const label = translator.translate(formula.kind === "split" ? "splitAt" : "joinWith");
  const input = html`<div class="field">
    <label for="${id}-custom">${translator.translate("separatorText")}</label>
    <input
      id="${id}-custom"
      type="text"
      autocomplete="off"
      .value=${live(separator)}
      @input=${(event: Event) => setFormula({ ...formula, separator: getInputValue(event) })}
    />
  </div>`;
  return html`${renderSelect(`${id}-separator`, label, [options, custom], onChange)}${hasCustomSeparator ? input : nothing}`;
}

function renderResult({ translator, matches, field, update }: FormulaContext, formula: Formula) {
  const result = isComplete(formula) ? matches.samples.getResult(field, formula, update) : undefined;
  if (!result) return nothing;
  if (formula.kind === "constant") {
    const cause = result.issue && translator.getLabel("causes", result.issue.code);
    const text =
      result.issue?.details.message ??
      translator.translate("invalidConstant", { value: truncate(formula.value), cause });
    const example = getExampleValue(field);
    const hint = example && translator.translate("forExample", { value: example });
    return result.isValid ? nothing : html`<p class="problem">${text} <span class="muted">${hint}</span></p>`;
  }
  if (!result.isValid) return html`<p class="problem">${translator.translate("invalidFormula")}</p>`;
  if (result.examples.length === 0) return html`<p class="muted">${translator.translate("noExamples")}</p>`;
  const format = (text: string) => truncate(text, MAX_EXAMPLE_LENGTH) || translator.translate("emptyValue");
  return html`<ul class="examples">
    ${result.examples.map(
      ({ inputs, output }) =>
        html`<li>${inputs.map(format).join(OPERATORS[formula.kind])} → <b>${format(output)}</b></li>`,
    )}
  </ul>`;
}
