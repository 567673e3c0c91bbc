/** The detected format in one line, with the links that open the panels. */

import { html, nothing } from "lit";
import { truncate } from "../../shared/truncate.ts";
import type { FileFormat } from "../check/decisions.ts";
import { getFileNames, getHeaderLines } from "../check/file-preview.ts";
import { type CheckResult, hasRows } from "../check/result.ts";
import { hasOpenLayout, hasUnmatchedColumns } from "../check/unmatched.ts";
import { isFormula } from "../schema/formula.ts";
import type { Translator } from "../texts/translator.ts";
import { type FileContext, getColumnTitle } from "./context.ts";
import { getDelimiterName, getEncodingName, getFileFormat, renderFormatPanel } from "./format.ts";
import { renderInlineList, renderLink } from "./parts.ts";

function describeFormat(
  translator: Translator,
  { delimiter, encoding, header, sheet }: FileFormat,
): (string | undefined)[] {
  const lines = getHeaderLines(header);
  const where =
    lines.length > 0
      ? translator.translate("headerOn", { count: lines.length, lines: lines.join(", ") })
      : undefined;
  return [
    ...(sheet === undefined
      ? [delimiter && getDelimiterName(translator, delimiter), encoding && getEncodingName(encoding)]
      : [translator.translate("sheetFact", { name: `${sheet}` })]),
    header === false ? translator.translate("noHeader") : where,
  ];
}

/** A remembered value applies to the next file without a question, so it is always in view. */
function describeConstants(translator: Translator, outcome: CheckResult): string[] {
  const [matching] = Object.values(outcome.decisions.columns ?? {});
  return Object.entries(matching?.sources ?? {}).flatMap(([name, source]) => {
    if (!isFormula(source) || source.kind !== "constant") return [];
    const values = { column: getColumnTitle(outcome, name), value: truncate(source.value, 40) };
    return translator.translate("constantFact", values);
  });
}

export function renderDetectedFormat(context: FileContext, outcome: CheckResult) {
  const { translator, session, panels, update } = context;
  const names = getFileNames(session.outcome?.report);
  const isRecalled = (key: "columns" | "values") =>
    session.decisions[key] && session.decisions[key] === session.loadedDecisions[key];
  // For several files, only their common settings are listed.
  const [first = [], ...others] = (names.length > 0 ? names : [undefined]).map((name) =>
    describeFormat(translator, getFileFormat(context, name)),
  );
  const facts = [
    names.length > 1 &&
      names.length !== session.files.length &&
      translator.translate("files", { count: names.length }),
    ...first.filter((fact) => others.every((other) => other.includes(fact))),
    isRecalled("columns") && translator.translate("recalled"),
    isRecalled("values") && translator.translate("recalledValues"),
    ...describeConstants(translator, outcome),
  ];
  const toggle = (panel: "isFormatOpen" | "isMatchingOpen") => () => {
    panels[panel] = !panels[panel];
    if (panel === "isMatchingOpen") panels.matches = undefined;
    update();
  };
  const toggleRows = () => {
    if (session.showsRows) session.showsRows = false;
    else session.showRows();
    update();
  };
  const toggleValues = () => {
    if (panels.values.isOpen) panels.values.reset();
    else panels.values.isOpen = true;
    update();
  };
  const hasNoError = !session.error || session.hasUncheckedRows;
  const canMatch =
    hasNoError && outcome.matchableFields && !hasUnmatchedColumns(outcome) && !hasOpenLayout(outcome);
  return html`
    <div class="detected bar" part="detected">
      <p class="muted">${renderInlineList(facts)}</p>
      <div class="links">
        ${renderLink(translator.translate("changeReading"), toggle("isFormatOpen"), !!panels.isFormatOpen)}
        ${canMatch ? renderLink(translator.translate("matchColumns"), toggle("isMatchingOpen"), !!panels.isMatchingOpen) : nothing}
        ${canMatch && session.decisions.values ? renderLink(translator.translate("matchValues"), toggleValues, panels.values.isOpen) : nothing}
        ${hasNoError && hasRows(outcome) ? renderLink(translator.translate(session.showsRows ? "hideRows" : "showRows"), toggleRows) : nothing}
      </div>
    </div>
    ${panels.isFormatOpen ? renderFormatPanel(context) : nothing}
  `;
}
