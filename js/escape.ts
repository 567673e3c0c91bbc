// Text from a file must not move a terminal's cursor, forge a log line or reverse one.

export const CONTROL_CHARACTER = /[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu;
const SHORT_ESCAPES: Record<string, string> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** Uses JSON's escapes, so that one line of JSON keeps its value. */
export function escapeControls(text: string): string {
  return text.replace(
    CONTROL_CHARACTER,
    (it) => SHORT_ESCAPES[it] ?? `\\u${it.charCodeAt(0).toString(16).padStart(4, "0")}`,
  );
}
