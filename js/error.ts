import { escapeControls } from "./escape.ts";
import type { ErrorCode, Limits, Report } from "./generated/engine.js";

/** The data in an error's message. Each property is present only where it applies. */
export interface ErrorDetails {
  /** The option whose value is invalid. */
  option?: string;
  /** The property of `limits` that was exceeded, or the resource that ran out. `"format"` is a limit of the output format. */
  limit?: keyof Limits | "storage" | "memory" | "format";
  /** The value of that limit. */
  maximum?: string;
  /** The file, if the message names one. */
  file?: string;
  line?: string;
  /** The column whose value the output format cannot hold. */
  column?: string;
}

/** The error of a failed call. Programs match `code` and `details`; `message` tells a person what to do. */
export class PreflightError extends Error {
  override readonly name = "PreflightError";
  readonly code: ErrorCode;
  readonly details: ErrorDetails;
  /** The report, if `code` is `"invalid"`. */
  declare readonly report?: Report;

  constructor(
    code: ErrorCode,
    message: string,
    { report, details = {}, ...rest }: { report?: Report; details?: ErrorDetails; cause?: unknown } = {},
  ) {
    super(escapeControls(message), rest);
    this.code = code;
    this.details = details;
    if (report) this.report = report;
  }
}

/** @internal `predicate` completes the sentence that starts with the option's name. */
export function createOptionError(option: string, predicate: string): PreflightError {
  return new PreflightError("options", `The option "${option}" ${predicate}`, { details: { option } });
}

/** @internal The browser's Blob store is full. `rest` completes the message. */
export function createStorageFullError(rest: string): PreflightError {
  return new PreflightError("limit", `The browser has no room ${rest}`, { details: { limit: "storage" } });
}

/** @internal The message of any thrown value. */
export function getErrorMessage(thrown: unknown): string {
  return String((thrown as Error | undefined)?.message ?? thrown);
}

/** @internal A file name as the subject of a sentence. */
export function describeFile(name: string | undefined): string {
  return name ? `"${name}"` : "The file";
}

/** @internal */
export function createFileChangedError(name: string | undefined): PreflightError {
  const message = `${describeFile(name)} was changed, moved or locked after it was chosen. Choose it again.`;
  return new PreflightError("unreadable", message);
}
