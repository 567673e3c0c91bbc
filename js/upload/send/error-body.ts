// Recognises error reports in response bodies, including those sent with a 2xx status.

const MAX_MESSAGE_LENGTH = 500;
const ERROR_KEY = /^(err|exception|error[-_]?(message|msg|code|description)?)$/i;
const ERROR_TEXT = /^(error|fail(ed|ure)?|fatal|exception|unauthori[sz]ed|forbidden)\b(?!\W*0\b)/i;

export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

export function getProperty(value: unknown, name: string): unknown {
  return (value as Record<string, unknown> | null | undefined)?.[name];
}

/** `body` is parsed JSON or plain text. Nested objects are ignored, because they may be echoed row values. */
export function reportsError(body: unknown): boolean {
  if (typeof body === "string") return ERROR_TEXT.test(body);
  if (Array.isArray(body))
    return body.length > 0 && body.every((item) => Boolean(getProperty(item, "error")));
  if (typeof body !== "object" || body === null) return body === false;
  return Object.entries(body).some(([key, value]) => isErrorEntry(key, value));
}

function isErrorEntry(key: string, value: unknown): boolean {
  if (ERROR_KEY.test(key)) return Boolean(value) && value !== "0";
  if (/^errors$/i.test(key)) return value instanceof Object ? Object.keys(value).length > 0 : Boolean(value);
  if (/^(ok|success)$/i.test(key)) return value === false || value === "false";
  if (!/^(status|status_?code|result)$/i.test(key)) return false;
  const isErrorStatus = /^status/i.test(key) && Number(value) >= 400 && Number(value) < 600;
  return isErrorStatus || (typeof value === "string" && ERROR_TEXT.test(value));
}

/** Returns the plain text of `body` or the usual message property of its JSON, but never a page's markup. */
export function extractMessage(body: string): string | undefined {
  const json = parseJson(body);
  const errors = [getProperty(json, "error"), getProperty(getProperty(json, "errors"), "0")];
  const candidates = [
    ...["message", "detail", "title"].map((name) => getProperty(json, name)),
    ...errors.flatMap((error) => [error, getProperty(error, "message")]),
    json,
    json === undefined && !body.startsWith("<") ? body : "",
  ];
  return candidates
    .find((it): it is string => typeof it === "string" && it !== "")
    ?.slice(0, MAX_MESSAGE_LENGTH);
}
