/** The footer for rejected rows: the consent to leave them out, and their download. */

import { html, nothing } from "lit";
import { live } from "lit/directives/live.js";
import { download } from "../../shared/download.ts";
import { type CheckResult, getValueQuestions } from "../check/result.ts";
import { getFileStem } from "../output/converted.ts";
import { writeRejectedRows } from "../output/rejected.ts";
import { rewritesSchema } from "../schema/formula.ts";
import type { FileContext } from "./context.ts";
import { renderButton } from "./parts.ts";

export function renderRejectedRows(context: FileContext, outcome: CheckResult) {
  const { translator, maySkip } = context;
  const { accepted, rejected: count } = outcome.report.counts;
  if (!outcome.rejected || count === 0 || context.session.error) return nothing;
  const adviceKey = getValueQuestions(outcome).length > 0 ? "answerOrFix" : "fixOrRemove";
  const advice = html`<p class="muted">${translator.translate(adviceKey, { count })}</p>`;
  return html`
    <div class="footer bar" part="footer">
      ${maySkip && accepted > 0 ? renderConsent(context, { count, accepted }) : advice}
      ${renderDownloadButton(context, outcome)}
    </div>
  `;
}

export function renderDownloadButton({ session, translator }: FileContext, outcome: CheckResult) {
  if (!outcome.rejected) return nothing;
  const save = async () => {
    // The same click may have saved an edit, which the download must include.
    const latest = (await session.waitUntilChecked()) ? session.outcome : undefined;
    const rejected = latest?.rejected;
    if (!latest || !rejected) return;
    const isWorkbook = latest.options.rejectedFormat !== "csv";
    // The engine's own file lacks a value that the user gave to all rows.
    const isRewritten = Object.values(latest.decisions.columns ?? {}).some(rewritesSchema);
    const needsRows = isWorkbook || isRewritten || translator.overridesIssues;
    const review = needsRows ? await session.getReview(latest) : undefined;
    // If Blob storage is full, fall back to the engine's English file.
    const file = review
      ? await writeRejectedRows(review, translator, isWorkbook).catch(() => rejected)
      : rejected;
    const name = translator.translate("rejectedName", { name: getFileStem(session.files[0]?.name) });
    download(file, `${name}.${file.type === "text/csv" ? "csv" : "xlsx"}`);
  };
  const label = translator.translate("downloadRejected", { count: outcome.report.counts.rejected });
  return renderButton(label, save, { renderIcon: "download", disabled: session.isChecking });
}

function renderConsent({ session, translator }: FileContext, counts: { count: number; accepted: number }) {
  return html`
    <label class="consent" part="consent">
      <input
        id="consent"
        type="checkbox"
        .checked=${live(session.hasConsent)}
        ?disabled=${session.isChecking}
        @change=${(event: Event) => session.setConsent((event.target as HTMLInputElement).checked, counts.count)}
      />
      ${translator.translate("leaveOut", counts)}
    </label>
  `;
}
