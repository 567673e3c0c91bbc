/** The states of the element's upload, and the rule that derives one from a stored job. */

import type { ImportJob, StageOptions, UploadOptions, UploadProgress } from "../../upload/index.ts";

export type UploadSettings = Omit<UploadOptions, "signal"> & Pick<StageOptions, "scope" | "expireAfter">;

export type JobStatus =
  /** Rows are pending, and no tab is sending them. */
  | "stopped"
  /** Another tab is sending the rows. */
  | "remote"
  /** This element sent the last rows. */
  | "done"
  /** The rows had been uploaded already, so nothing was sent. */
  | "repeated"
  /** The server refused every row. */
  | "refused"
  /** The job is bound to another address. */
  | "elsewhere";

export interface SendingState {
  name: "sending";
  job: ImportJob;
  /** The job is being restarted or requeued, so its counts are not current yet. */
  isPreparing: boolean;
  /** A pause is waiting for the request in flight. */
  isPausing: boolean;
  progress?: UploadProgress;
  /** When the state was entered, or `progress` was last reported. */
  time: number;
}

export interface InactiveState {
  name: JobStatus;
  job: ImportJob;
  /** This element has sent rows of the job. */
  hasSent: boolean;
  error?: unknown;
  /** When the state was entered. */
  time: number;
}

export type UploadState =
  { name: "idle"; error?: unknown } | { name: "staging" } | SendingState | InactiveState;

export function getJobStatus(job: ImportJob, settings: UploadSettings, hasSent = false): JobStatus {
  const match = job.matchDestination(settings);
  // Another query may be a new token, so resuming is allowed, or another destination, so it is no success.
  if (match === "other" || (match === "other-query" && job.done)) return "elsewhere";
  if (!job.done) return job.active ? "remote" : "stopped";
  if (job.counts.processed === 0 && job.counts.failed > 0) return "refused";
  return hasSent ? "done" : "repeated";
}

export function isInactive(state: UploadState): state is InactiveState {
  return "hasSent" in state;
}
