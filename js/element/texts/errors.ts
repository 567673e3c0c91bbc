/** Chooses the message that a visitor sees for an error. Messages for developers go to the console instead. */

import type { ErrorDetails } from "../../index.ts";
import type { AttemptFailure } from "../../upload/index.ts";
import type { TextKey, Translator } from "./translator.ts";

/** An error of the element itself, whose message is one of its `ui` texts. */
export class VisitorError extends Error {
  readonly textKey: TextKey;

  constructor(textKey: TextKey) {
    super(textKey);
    this.textKey = textKey;
  }
}

/** The codes whose own message tells a developer what to change. */
const DEVELOPER_CODES = [
  "internal",
  "options",
  "schema",
  "decrypt",
  "unsupported",
  "storage",
  "destination",
  "no-verdict",
];

const LIMIT_TEXTS: Partial<Record<string, TextKey>> = {
  recordBytes: "rowTooLong",
  columns: "tooManyColumns",
  archiveMembers: "tooManyMembers",
  expansion: "expandsTooMuch",
  sharedStringBytes: "tooMuchText",
};

const loggedErrors = new WeakSet<object>();

export function describeError(translator: Translator, error: unknown): string {
  if (error instanceof VisitorError) return translator.translate(error.textKey);
  const { name, message = String(error), status, serverMessage, cause, details } = Object(error);
  // Anything else was thrown by the app's own functions or by the browser.
  const code = name === "PreflightError" || name === "UploadError" ? Object(error).code : "internal";
  if (code === "limit" && details?.limit === "storage") return translator.translate("noRoomForFile");
  if (DEVELOPER_CODES.includes(code)) logOnce(error);
  const kind =
    status || serverMessage ? "status" : Object(cause).name === "TimeoutError" ? "timeout" : "network";
  const reason =
    code === "no-verdict" && !serverMessage
      ? ""
      : describeFailure(translator, { kind, status, serverMessage });
  const visitorMessage = (code === "limit" && describeLimit(translator, details)) || String(message);
  const text = translator.findText("errors", code, {
    message: visitorMessage,
    status: status?.toString(),
    reason,
  });
  return text?.trim() ?? visitorMessage;
}

/** The error's own message suggests raising the limit, which only the app can do. */
function describeLimit(translator: Translator, { limit, maximum, file, line }: ErrorDetails = {}) {
  const key = limit === "recordBytes" && line ? "lineTooLong" : LIMIT_TEXTS[limit ?? ""];
  const text = key && translator.translate(key, { maximum: Number(maximum), line });
  return text && file ? `${file}: ${text}` : text;
}

export function describeFailure(
  translator: Translator,
  { kind, status, serverMessage }: AttemptFailure,
): string {
  if (kind !== "status")
    return translator.translate(kind === "timeout" ? "serverTimeout" : "serverUnreachable");
  const key = !serverMessage ? "serverStatus" : status ? "serverStatusMessage" : "serverMessage";
  return translator.translate(key, { status: status?.toString(), message: serverMessage });
}

/** An error is described on every render. */
function logOnce(error: unknown): void {
  if (!(error instanceof Object) || loggedErrors.has(error)) return;
  loggedErrors.add(error);
  console.error("<csv-preflight>:", error);
}
