/** The parts of a stored job's view that the current upload and the list of earlier ones share. */

import { html, nothing } from "lit";
import { download } from "../../shared/download.ts";
import { truncate } from "../../shared/truncate.ts";
import type { ImportJob } from "../../upload/index.ts";
import { getFileStem } from "../output/converted.ts";
import type { Uploader } from "../output/uploader.ts";
import type { Context } from "./context.ts";
import { renderButton } from "./parts.ts";

const MAX_REASON_LENGTH = 500;

export function getSentCounts({ total, counts }: ImportJob) {
  return { sent: total - counts.pending, count: total };
}

/** Says why sending the job's remaining rows may be a mistake. */
export function renderJobWarnings({ translator }: Context, uploader: Uploader, job: ImportJob) {
  const newer = job.supersededBy;
  const warnings = [
    newer &&
      translator.translate("superseded", {
        name: newer.name ?? translator.translate("control"),
        date: translator.formatDate(newer.time),
      }),
    job.matchDestination(uploader.settings) === "other-query" && translator.translate("otherQuery"),
  ];
  return warnings.map((text) => (text ? html`<p class="note warning" part="warning">${text}</p>` : nothing));
}

export function renderRefusedRows({ translator }: Context, uploader: Uploader, job: ImportJob) {
  const rows = uploader.stored.getRefusedRows(job);
  const unlistedCount = job.counts.failed - rows.length;
  return html`
    <ul class="findings note" part="refused" tabindex="0" aria-label=${translator.translate("refusedRows")}>
      ${rows.map(({ file, line, reason }) => {
        const label = (file ? `${file}: ` : "") + translator.translate("lineNumber", { line: String(line) });
        return html`<li><b>${label}:</b> ${truncate(reason, MAX_REASON_LENGTH)}</li>`;
      })}
      ${unlistedCount > 0 ? html`<li>${translator.translate("more", { count: unlistedCount })}</li>` : nothing}
    </ul>
  `;
}

export function renderRefusedActions(
  { translator, focus, showError }: Context,
  uploader: Uploader,
  job: ImportJob,
) {
  const fileName = `${translator.translate("refusedName", { name: getFileStem(job.name) })}.csv`;
  const save = () => job.failedRows().then((blob) => download(blob, fileName), showError);
  const retry = () => {
    uploader.retryRefused(job);
    focus("#upload");
  };
  return [
    renderButton(translator.translate("downloadRefused"), save, { renderIcon: "download" }),
    job.supersededBy?.isSameFile ? nothing : renderButton(translator.translate("retryRefused"), retry),
  ];
}
