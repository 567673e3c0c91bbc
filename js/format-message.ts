// Formats the English message of an issue or a question from its parts, as the engine does.

import { CONTROL_CHARACTER } from "./escape.ts";
import { ISSUE_TEMPLATES, QUESTION_TEMPLATES } from "./shared/message-templates.ts";

const MAX_QUOTED_LENGTH = 80;
const CONTROL_PICTURES_START = 0x2400;

/** An issue or a question, in which any part may have been replaced. */
export interface MessageParts {
  code: string;
  /** Returned for a `code` that is not the engine's. */
  message: string;
  line?: number | string | null;
  column?: string | null;
  value?: string | null;
  details: Record<string, string>;
  /** Only a question has this. */
  choices?: unknown;
}

/** Returns the message for `parts`, such as an issue with another `line`, or with a title as its `column`. */
export function formatMessage(parts: MessageParts): string {
  const { code, message, details, column, line = details.line, value = details.value } = parts;
  const templates = parts.choices ? QUESTION_TEMPLATES : ISSUE_TEMPLATES;
  if (!Object.hasOwn(templates, code)) return message;
  // The app's own sentence, from a field's `messages`.
  if (details.message !== undefined) return details.message;
  const values: Record<string, string> = {
    ...details,
    line: `${line ?? 1}`,
    column: quoteText(column ?? ""),
    value: quoteText(value ?? ""),
  };
  return `${templates[code]}`.replace(/\{(\w+)\}/g, (_, name: string) =>
    (values[name] ?? "").replace(CONTROL_CHARACTER, toVisible),
  );
}

function quoteText(text: string): string {
  const characters = [...text];
  const ellipsis = characters.length > MAX_QUOTED_LENGTH ? "…" : "";
  return `"${characters.slice(0, MAX_QUOTED_LENGTH).join("")}${ellipsis}"`;
}

function toVisible(control: string): string {
  return control < " " ? String.fromCharCode(CONTROL_PICTURES_START + control.charCodeAt(0)) : "\ufffd";
}
