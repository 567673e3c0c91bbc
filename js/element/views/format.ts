/** The panel that corrects the delimiter and the encoding, or the sheet, and the header's line. */

import { html, nothing } from "lit";
import { guard } from "lit/directives/guard.js";
import { live } from "lit/directives/live.js";
import { until } from "lit/directives/until.js";
import { truncate } from "../../shared/truncate.ts";
import { type FileFormat, withFormat } from "../check/decisions.ts";
import { getFileNames, getHeaderLines } from "../check/file-preview.ts";
import { getSheets, withSheet } from "../check/sheets.ts";
import { describeError } from "../texts/errors.ts";
import type { TextKey, Translator } from "../texts/translator.ts";
import { type FileContext, getInputValue } from "./context.ts";
import { renderErrorNote } from "./parts.ts";

const DELIMITERS = new Map<string, TextKey>([
  [",", "comma"],
  [";", "semicolon"],
  ["\t", "tab"],
  ["|", "pipe"],
]);

const ENCODINGS = `UTF-8 UTF-16LE UTF-16BE Windows-1252 Windows-1250 Windows-1251 Windows-1253 Windows-1254
  Windows-1255 Windows-1256 Windows-1257 Windows-1258 Windows-874 ISO-8859-2 ISO-8859-5 ISO-8859-7 ISO-8859-15
  KOI8-R Macintosh Shift_JIS EUC-JP EUC-KR GB18030 Big5`.split(/\s+/);

const MAX_LISTED_LINES = 30;
const MAX_LINE_LENGTH = 200;

export function getEncodingName(label: string): string {
  return ENCODINGS.find((name) => name.toLowerCase() === label.toLowerCase()) ?? label;
}

export function getDelimiterName(translator: Translator, delimiter: string): string {
  return translator.translate(DELIMITERS.get(delimiter) ?? "otherDelimiter", { delimiter });
}

/** Returns the format of `file`, or of the only file, with the user's overrides applied. */
export function getFileFormat(
  { session: { outcome, decisions } }: FileContext,
  file: string | undefined,
): FileFormat {
  const settings = outcome?.report.settings;
  const own = file === undefined ? {} : { ...settings?.files?.[file], ...decisions.format.files?.[file] };
  return { ...settings, ...decisions.format, ...own };
}

export function renderFormatPanel(context: FileContext) {
  const { translator, session, panels, update } = context;
  const names = getFileNames(session.outcome?.report);
  const file = names.find((name) => name === panels.formatFile) ?? names[0];
  const { delimiter, encoding, sheet } = getFileFormat(context, file);
  const tabs = getSheets(session.outcome?.report, file);
  const showFile = (name: string) => {
    panels.formatFile = name;
    update();
  };
  const delimiters = {
    all: [...DELIMITERS.keys()],
    selected: delimiter,
    name: (it: string) => getDelimiterName(translator, it),
  };
  const encodings = { all: ENCODINGS, selected: encoding && getEncodingName(encoding) };
  const sheets = {
    all: tabs.map(({ name }) => name),
    selected: sheet?.toString(),
    name: (name: string) =>
      tabs.some((tab) => tab.name === name && tab.hidden)
        ? translator.translate("hiddenSheet", { name })
        : name,
  };
  const selects =
    tabs.length > 0
      ? renderSelect(translator, "sheet", sheets, (name) => changeSheet(context, file, name))
      : [
          renderSelect(translator, "delimiter", delimiters, (delimiter) =>
            changeFormat(context, file, { delimiter }),
          ),
          renderSelect(translator, "encoding", encodings, (encoding) =>
            changeFormat(context, file, { encoding }),
          ),
        ];
  return html`
    <section class="panel stack" part="panel reading">
      <div class="pair">
        ${names.length > 1 ? renderSelect(translator, "file", { all: names, selected: file }, showFile) : nothing}
        ${selects}
      </div>
      ${tabs.length > 0 && sheet === undefined ? nothing : renderHeaderChoice(context, file)}
    </section>
  `;
}

function changeFormat(context: FileContext, file: string | undefined, format: FileFormat): void {
  const { session, panels } = context;
  panels.draft = undefined;
  session.updateDecisions(withFormat(session.decisions, format, file, getFileFormat(context, file).encoding));
}

export function changeSheet({ session, panels }: FileContext, file: string | undefined, sheet: string): void {
  panels.draft = panels.matches = undefined;
  session.updateDecisions(withSheet(session.decisions, sheet, file));
}

interface Choices {
  all: string[];
  selected: string | undefined;
  name?: (value: string) => string;
}

function renderSelect(
  translator: Translator,
  label: TextKey,
  { all, selected, name = String }: Choices,
  choose: (value: string) => void,
) {
  const renderOption = (value: string) =>
    html`<option value=${value} .selected=${live(value === selected)}>${name(value)}</option>`;
  return html`
    <label class="field">
      ${translator.translate(label)}
      <select @change=${(event: Event) => choose(getInputValue(event))}>
        ${selected ? nothing : html`<option selected disabled>${translator.translate("pick")}</option>`}
        ${[...new Set(selected ? [...all, selected] : all)].map(renderOption)}
      </select>
    </label>
  `;
}

function renderHeaderChoice(context: FileContext, file: string | undefined) {
  const { translator, session } = context;
  const { encoding, header, sheet } = getFileFormat(context, file);
  // A header of several lines is marked but not checked, so that any one of them can be chosen.
  const chosen = getHeaderLines(header);
  const renderOption = (line: number | false, text: string) => html`
    <label class="line ${line && chosen.includes(line) ? "chosen" : ""}">
      <input
        type="radio"
        name="header"
        .checked=${live(line ? chosen.length === 1 && chosen[0] === line : header === false)}
        @change=${() => changeFormat(context, file, { header: line })}
      />
      <span class="number">${line || ""}</span>
      <span class=${line ? "code" : ""} .textContent=${truncate(text, MAX_LINE_LENGTH)}></span>
    </label>
  `;
  const lines = () =>
    session.readTopLines({ encoding, sheet }, file).then(
      (lines) =>
        lines
          .filter(({ line }, index) => index < MAX_LISTED_LINES || chosen.includes(line))
          .map(({ line, text }) => renderOption(line, text)),
      // The check reports an empty sheet itself, but may end later.
      (error) =>
        session.error || error?.code === "empty"
          ? nothing
          : renderErrorNote(describeError(translator, error)),
    );
  return html`
    <fieldset>
      <legend>${translator.translate("pickHeader")}</legend>
      <div class="lines">
        ${renderOption(false, translator.translate("noHeader"))}
        ${guard([session, file, encoding, sheet, String(header)], () => until(lines()))}
      </div>
    </fieldset>
  `;
}
