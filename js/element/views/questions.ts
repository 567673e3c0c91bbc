/** The report's questions, as radio groups. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { repeat } from "lit/directives/repeat.js";
import type { Question } from "../../index.ts";
import { withAnswer } from "../check/decisions.ts";
import type { CheckResult } from "../check/result.ts";
import { hasUnmatchedColumns, MATCHING_CODES } from "../check/unmatched.ts";
import { describeChoice } from "../texts/examples.ts";
import { type FileContext, getFilePrefix } from "./context.ts";
import { changeSheet } from "./format.ts";

const MAX_OPEN_QUESTIONS = 50;

/** Answered questions stay rendered, so that an answer can be changed and the focused node survives. */
export function renderQuestions(context: FileContext, outcome: CheckResult, isMatching: boolean) {
  const { session, panels } = context;
  const open = new Map(outcome.report.questions.map((question) => [question.id, question]));
  const isKept = ({ id }: Question) => open.has(id) || id in session.decisions.answers || session.isChecking;
  const asked = new Map(panels.shownQuestions?.filter(isKept).map((question) => [question.id, question]));
  panels.shownQuestions = [...new Map([...asked, ...open]).values()];
  // If a file's columns could not be listed, the engine's questions replace the matching panel.
  const asksColumns = !outcome.matchableFields || (hasUnmatchedColumns(outcome) && !isMatching);
  // Until a workbook's sheet is chosen, its other questions are about a sheet that may not be read.
  const awaitsSheet = ({ code, file }: Question) =>
    code !== "sheet" && outcome.report.questions.some((it) => it.code === "sheet" && it.file === file);
  const shown = panels.shownQuestions.filter(
    (question) => (asksColumns || !MATCHING_CODES.includes(question.code)) && !awaitsSheet(question),
  );
  if (shown.length === 0) return nothing;
  return html`
    <section class="panel stack" part="panel questions">
      ${repeat(
        shown.slice(0, panels.shownQuestions.length - open.size + MAX_OPEN_QUESTIONS),
        ({ id }) => id,
        (question) => renderQuestion(context, question),
      )}
    </section>
  `;
}

function renderQuestion(context: FileContext, question: Question) {
  const { session, translator } = context;
  const { decisions, files } = session;
  const field = session.outcome?.report.schema.fields.find(({ name }) => name === question.column);
  const staysText = field && (field.type ?? "string") === "string" && !session.outcome?.appSchema;
  const isOptional = staysText && session.outcome?.blob && !(question.id in decisions.answers);
  const answer = (id: string) =>
    question.code === "sheet"
      ? changeSheet(context, question.id === "sheet" ? undefined : (question.file ?? undefined), id)
      : session.updateDecisions(withAnswer(session.decisions, question.id, id));
  return html`
    <fieldset class="question" part="question">
      <legend>${getFilePrefix(files, question)}${translator.translateFinding("questions", question)}</legend>
      <div class="choices">
        ${question.choices.map(
          (choice) => html`
            <label class="choice" part="choice">
              <input
                type="radio"
                name=${question.id}
                .checked=${live(decisions.answers[question.id] === choice.id)}
                @change=${() => answer(choice.id)}
              />
              <span>
                ${translator.translateChoice(question, choice)}
                ${describeChoice(translator, question, choice).map((text) => html`<small>${text}</small>`)}
              </span>
            </label>
          `,
        )}
      </div>
      ${isOptional ? html`<p class="muted">${translator.translate("staysText")}</p>` : nothing}
    </fieldset>
  `;
}
