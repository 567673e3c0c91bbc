/** The current upload: its status, its refused rows and its buttons. */

import { html, nothing } from "lit";
import { type InactiveState, isInactive, type SendingState } from "../output/upload-state.ts";
import type { Uploader } from "../output/uploader.ts";
import { describeError, describeFailure } from "../texts/errors.ts";
import type { Translator } from "../texts/translator.ts";
import type { Context, FileContext } from "./context.ts";
import { getSentCounts, renderJobWarnings, renderRefusedActions, renderRefusedRows } from "./job.ts";
import {
  renderButton,
  renderErrorNote,
  renderErrorPanel,
  renderInlineList,
  renderProgressBar,
} from "./parts.ts";
import { renderDownloadButton } from "./rejected.ts";

/** After this long without a response, the status says how long the server has been silent. */
const SLOW_RESPONSE_SECONDS = 5;

interface MainAction {
  label: string;
  run(): unknown;
  isPrimary?: boolean;
  isDisabled?: boolean;
}

export function renderUpload(context: Context, uploader: Uploader, file: FileContext | undefined) {
  const { translator } = context;
  const { state, job, isWorking } = uploader;
  const outcome = file?.session.outcome;
  const problem = describeProblem(translator, uploader);
  if (!job && !outcome?.blob) return problem ? renderErrorPanel(problem) : nothing;

  // Rows that another address refused must not be retried at this one.
  const ownJob = isInactive(state) && state.name !== "elsewhere" && state.name !== "remote" ? job : undefined;
  const refusedJob = ownJob?.counts.failed ? ownJob : undefined;
  const stoppedJob = state.name === "stopped" ? job : undefined;
  const unsentJob = stoppedJob ?? refusedJob;
  const { label, run, isPrimary, isDisabled } = getMainAction(context, uploader, file);
  const counts = state.name === "sending" ? getProgressCounts(state) : undefined;
  return html`
    <div class="footer stack" part="footer upload">
      ${problem ? renderErrorNote(problem) : nothing}
      ${unsentJob ? renderJobWarnings(context, uploader, unsentJob) : nothing}
      ${refusedJob ? renderRefusedRows(context, uploader, refusedJob) : nothing}
      <div class="bar">
        <p id="uploading" tabindex="-1" role=${isWorking || state.name === "remote" ? nothing : "status"}>
          ${describeStatus(translator, uploader)}
        </p>
        <div class="actions">
          ${file && outcome && uploader.hasBegun ? renderDownloadButton(file, outcome) : nothing}
          ${refusedJob ? renderRefusedActions(context, uploader, refusedJob) : nothing}
          ${stoppedJob ? renderButton(translator.translate("discard"), () => uploader.discard(stoppedJob)) : nothing}
          ${renderButton(label, run, { id: "upload", kind: isPrimary ? "primary" : undefined, disabled: isDisabled })}
        </div>
      </div>
      ${isWorking ? renderProgressBar(translator.translate("uploading"), counts && counts.sent / counts.count) : nothing}
    </div>
  `;
}

function getProgressCounts({ job, isPreparing }: SendingState) {
  return isPreparing ? { sent: 0, count: job.total } : getSentCounts(job);
}

/** Returns why the upload stopped or is being retried, if it is. */
function describeProblem(translator: Translator, { state }: Uploader): string | undefined {
  if (state.name === "sending")
    return state.progress?.failure && describeFailure(translator, state.progress.failure);
  if (state.name === "staging" || state.name === "remote" || !state.error) return undefined;
  const { retryAfter } = Object(state.error);
  if (!retryAfter || !isInactive(state)) return describeError(translator, state.error);
  const wait = {
    time: translator.formatDuration(retryAfter),
    date: translator.formatDate(state.time + retryAfter * 1000),
  };
  return `${describeError(translator, state.error)} ${translator.translate("retryAfter", wait)}`;
}

function describeStatus(translator: Translator, { state }: Uploader) {
  if (isInactive(state)) return describeInactive(translator, state);
  if (state.name !== "sending") return state.name === "staging" ? translator.translate("staging") : "";
  const sent = translator.translate("sending", getProgressCounts(state));
  return renderInlineList([
    sent,
    state.isPausing && translator.translate("pausing"),
    describeWait(translator, state),
  ]);
}

function describeWait(
  translator: Translator,
  { progress, time, isPausing }: SendingState,
): string | undefined {
  if (!progress) return undefined;
  if (progress.state === "waiting") return translator.translate("waiting");
  const elapsed = (Date.now() - time) / 1000;
  if (progress.state === "retrying")
    return translator.translate("retrying", {
      time: translator.formatDuration((progress.retryIn ?? 0) - elapsed),
    });
  if (elapsed >= SLOW_RESPONSE_SECONDS)
    return translator.translate("noResponse", { time: translator.formatDuration(Math.floor(elapsed)) });
  return isPausing ? undefined : translator.formatTimeLeft(progress.secondsLeft);
}

function describeInactive(translator: Translator, { name, job }: InactiveState): string {
  const { processed, failed } = job.counts;
  const refused = failed > 0 ? ` ${translator.translate("refused", { count: failed })}` : "";
  switch (name) {
    case "stopped":
      return translator.translate("paused", getSentCounts(job)) + refused;
    case "remote":
      return translator.translate("running", { name: job.name ?? "", ...getSentCounts(job) });
    case "done":
      return translator.translate("uploaded", { count: processed }) + refused;
    case "repeated":
      return translator.translate("repeated") + refused;
    case "refused":
      return translator.translate("allRefused");
    case "elsewhere":
      return job.done
        ? translator.translate("elsewhere")
        : translator.translate("partlyElsewhere", getSentCounts(job));
  }
}

/** The same button serves every state, so it keeps the focus throughout. */
function getMainAction(
  { translator, clear }: Context,
  uploader: Uploader,
  file: FileContext | undefined,
): MainAction {
  const { state } = uploader;
  switch (state.name) {
    case "idle": {
      const label = translator.translate("upload", { count: file?.session.outcome?.report.counts.accepted });
      const isDisabled = file?.status.state !== "ready";
      return { label, run: () => file && startUpload(uploader, file), isPrimary: true, isDisabled };
    }
    case "staging":
      return { label: translator.translate("cancel"), run: () => uploader.stop() };
    case "sending":
      return state.isPausing
        ? { label: translator.translate("stopNow"), run: () => uploader.stop() }
        : { label: translator.translate("pause"), run: () => uploader.pause() };
    case "stopped": {
      const isPrimary = !state.job.supersededBy;
      return {
        label: translator.translate(isPrimary ? "resume" : "resumeAnyway"),
        run: () => uploader.resume(state.job),
        isPrimary,
      };
    }
    case "elsewhere":
      return {
        label: translator.translate("uploadHere"),
        run: () => uploader.restart(state.job),
        isPrimary: true,
      };
    case "repeated":
      // Processed rows are not stored, so a restart needs the file.
      if (file && state.job.report)
        return { label: translator.translate("uploadAgain"), run: () => uploader.restart(state.job) };
  }
  return { label: translator.translate("another"), run: clear };
}

async function startUpload(uploader: Uploader, { session, getStatus }: FileContext): Promise<void> {
  // The same click may have saved an edit, whose check must end first.
  if (session.isChecking && !(await session.waitUntilChecked())) return;
  const { files, outcome, hasConsent } = session;
  if (!outcome || getStatus().state !== "ready") return;
  const options = { ...outcome.options, onInvalid: hasConsent ? "skip" : "error" } as const;
  await uploader.start(files, options, outcome.report.counts.accepted);
}
