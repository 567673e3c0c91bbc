/** Before a file is chosen: the stored uploads that have pending or refused rows. */

import { html, nothing } from "lit";
import { repeat } from "lit/directives/repeat.js";
import type { ImportJob } from "../../upload/index.ts";
import type { Uploader } from "../output/uploader.ts";
import type { Context } from "./context.ts";
import { getSentCounts, renderJobWarnings, renderRefusedActions, renderRefusedRows } from "./job.ts";
import { renderButton } from "./parts.ts";

export function renderStoredUploads(context: Context, uploader: Uploader) {
  return repeat(
    uploader.offers,
    (job) => job.id,
    (job) => html`
      <div class="footer stack" part="footer resume">
        ${job.active ? renderRunningJob(context, job) : renderInactiveJob(context, uploader, job)}
      </div>
    `,
  );
}

function renderRunningJob({ translator }: Context, job: ImportJob) {
  return html`<p>${translator.translate("running", { name: job.name ?? "", ...getSentCounts(job) })}</p>`;
}

function renderInactiveJob(context: Context, uploader: Uploader, job: ImportJob) {
  const { translator, focus } = context;
  const { processed, failed } = job.counts;
  const values = { name: job.name ?? "", ...getSentCounts(job) };
  const resume = () => {
    uploader.resume(job);
    focus("#upload");
  };
  // A corrected version of the same file must not be overwritten by one click.
  const mayResume = !job.done && !job.supersededBy?.isSameFile;
  const resumeButton = job.supersededBy
    ? renderButton(translator.translate("resumeAnyway"), resume)
    : renderButton(translator.translate("resume"), resume, { kind: "primary" });
  return html`
    <div>
      <p>
        ${job.done ? translator.translate("finishedWithRefused", { ...values, sent: processed }) : translator.translate("unfinished", values)}
        ${failed > 0 ? translator.translate("refused", { count: failed }) : nothing}
      </p>
      <small>${translator.translate("lastActive", { date: translator.formatDate(job.updatedAt) })}</small>
    </div>
    ${renderJobWarnings(context, uploader, job)}
    ${failed > 0 ? renderRefusedRows(context, uploader, job) : nothing}
    <div class="actions">
      ${mayResume ? resumeButton : nothing}
      ${failed > 0 ? renderRefusedActions(context, uploader, job) : nothing}
      ${renderButton(translator.translate(job.done ? "dismiss" : "discard"), () => uploader.discard(job))}
    </div>
  `;
}
