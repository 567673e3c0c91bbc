/** The lines under each choice of a question, which show what choosing it does. */

import type { Choice, Question } from "../../index.ts";
import type { Translator } from "./translator.ts";

export function describeChoice(
  translator: Translator,
  { code, choices }: Question,
  choice: Choice,
): string[] {
  if (code !== "header" && code !== "header-continues")
    return [localizeExample(code, choice, translator.locale)];
  // Each example is the first row of data under its choice, so that of "data" is the line in question.
  const cells = choices.find(({ id }) => id === "data")?.example;
  const isFirstLine = code === "header";
  return [
    choice.id === "names" &&
      translator.translate(isFirstLine ? "asColumnNames" : "addedToColumnNames", { cells }),
    choice.id === "data" && isFirstLine && translator.translate("withoutColumnNames"),
    choice.example && translator.translate("asFirstRow", { cells: choice.example }),
  ].filter((text): text is string => !!text);
}

/** The engine writes an example in English, as `text → value`. */
function localizeExample(questionCode: string, { example, date }: Choice, locale: string): string {
  // The engine's English example of a day number has an ISO date.
  if (/^en\b/i.test(locale) && questionCode !== "date-serial") return example;
  if (date) {
    const text = new Date(date).toLocaleDateString(locale, {
      dateStyle: "long",
      timeZone: "UTC",
      calendar: "gregory",
    });
    return `${example.slice(0, example.lastIndexOf("→"))}→ ${text}`;
  }
  if (questionCode !== "decimal-mark" && questionCode !== "percentage") return example;
  // In German, the value "1.299" would read as a thousand and more, which is the other choice.
  const separator = new Intl.NumberFormat(locale).formatToParts(0.5).find(({ type }) => type === "decimal");
  return example.replace(/(→ -?\d*)\.(?=\d)/, `$1${separator?.value ?? "."}`);
}
