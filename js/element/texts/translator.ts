/** Resolves text keys and the engine's codes to localised strings. */

import type { Choice, Field, Question } from "../../index.ts";
import { formatMessage } from "../../review/index.ts";
import { truncate } from "../../shared/truncate.ts";
import { en } from "./en.ts";

export type Values = Record<string, string | number | null | undefined>;

/** A sentence with `{name}` placeholders, its plural forms (chosen by `count`), or a function. */
export type Text =
  string | (Partial<Record<Intl.LDMLPluralRule, string>> & { other: string }) | ((values: Values) => string);

export type TextKey = keyof typeof en.ui;

export interface Texts {
  /** A language tag. It sets plural rules, number and date formats, and the language for screen readers. */
  locale?: string;
  ui?: Partial<Record<TextKey, Text>>;
  /** Sentences by code, in place of the engine's. They may use `{line}`, `{column}`, `{value}` and any detail. */
  issues?: Record<string, Text>;
  questions?: Record<string, Text>;
  /** By the code of a `PreflightError` or an `UploadError`. `{message}` is its English message, `{reason}` what the server said. */
  errors?: Record<string, Text>;
  /** By `"question-code:choice-id"`, or by `"question-code"` with `{id}` and `{label}`. */
  choices?: Record<string, Text>;
  /** A short label for an issue code, under which its rows are grouped. */
  causes?: Record<string, Text>;
  /** A short label for a repair code. */
  repairs?: Record<string, Text>;
  /** A few words for the reason why a line was skipped. */
  skipReasons?: Record<string, Text>;
  /** What a field's type, or its format, expects. */
  types?: Record<string, Text>;
}

type Group = Exclude<keyof Texts, "locale">;

interface Finding {
  code: string;
  message: string;
  line?: number | null;
  column: string | null;
  value?: string | null;
  details: Record<string, string>;
}

export class Translator {
  readonly locale: string;
  /** In order of precedence. */
  readonly #layers: Texts[];
  readonly #numbers: Intl.NumberFormat;
  readonly #plurals: Intl.PluralRules;

  /** By field name, the titles that differ from the name in more than case. */
  readonly #titles: Map<string | null, string>;

  constructor(layers: (Texts | undefined)[] = [], fields: readonly Field[] = []) {
    const isOther = ({ name, title }: Field) => title && `${title}`.toLowerCase() !== `${name}`.toLowerCase();
    this.#titles = new Map(fields.filter(isOther).map(({ name, title }) => [name, `${title}`]));
    this.#layers = [...layers.filter((layer) => layer !== undefined), en];
    this.locale = this.#layers.find((layer) => layer.locale)?.locale ?? en.locale;
    this.#numbers = new Intl.NumberFormat(this.locale);
    this.#plurals = new Intl.PluralRules(this.locale);
  }

  translate(key: TextKey, values: Values = {}): string {
    return this.findText("ui", key, values) ?? key;
  }

  findText(group: Group, key: string, values: Values = {}): string | undefined {
    const texts = this.#layers.map((layer) => layer[group] ?? {}).find((texts) => Object.hasOwn(texts, key));
    const text = (texts as Record<string, Text | undefined> | undefined)?.[key];
    if (typeof text === "function") return text(values);
    const template =
      typeof text === "object" ? (text[this.#plurals.select(Number(values.count))] ?? text.other) : text;
    return template?.replace(/\{(\w+)\}/g, (_, name: string) => {
      const value = values[name] ?? "";
      return typeof value === "number" ? this.formatNumber(value) : value;
    });
  }

  translateFinding(group: "issues" | "questions", finding: Finding): string {
    const { code, message, line, column, value, details } = finding;
    // A field's `messages` take precedence over every translation.
    if (details.message !== undefined) return details.message;
    const title = this.#titles.get(column);
    const values = {
      line: line?.toString(),
      column: title ?? column,
      ...details,
      value: truncate(value ?? details.value ?? ""),
    };
    return (
      this.findText(group, code, values) ?? (title ? formatMessage({ ...finding, column: title }) : message)
    );
  }

  translateChoice({ code, column, details }: Question, { id, label }: Choice): string {
    const values = { ...details, column, id, label };
    return (
      this.findText("choices", `${code}:${id}`, values) ?? this.findText("choices", code, values) ?? label
    );
  }

  /** Whether any issue message may differ from the engine's. */
  get overridesIssues(): boolean {
    return this.#titles.size > 0 || this.#layers.some((layer) => layer.issues);
  }

  /** Falls back to `code` with spaces for its hyphens. */
  getLabel(group: "causes" | "repairs" | "skipReasons" | "types", code: string): string {
    return this.findText(group, code) ?? code.replaceAll("-", " ");
  }

  formatNumber(value: number): string {
    return this.#numbers.format(value);
  }

  formatList(items: string[]): string {
    return new Intl.ListFormat(this.locale).format(items);
  }

  formatSize(bytes: number): string {
    const power = Math.min(3, Math.max(1, Math.floor(Math.log10(bytes || 1) / 3)));
    return this.#formatUnit(
      Math.max(bytes && 0.1, bytes / 1000 ** power),
      ["kilobyte", "megabyte", "gigabyte"][power - 1],
      1,
    );
  }

  formatTimeLeft(seconds: number | null | undefined): string {
    return seconds == null ? "" : this.translate("timeLeft", { time: this.formatDuration(seconds) });
  }

  formatDuration(seconds: number): string {
    if (seconds < 90) return this.#formatUnit(Math.max(1, Math.ceil(seconds)), "second", 0);
    return this.#formatUnit(seconds / 60, "minute", 0);
  }

  formatDate(date: Date | number): string {
    return new Date(date).toLocaleString(this.locale, { dateStyle: "medium", timeStyle: "short" });
  }

  #formatUnit(value: number, unit: string | undefined, maximumFractionDigits: number): string {
    return value.toLocaleString(this.locale, { style: "unit", unit, maximumFractionDigits });
  }
}
