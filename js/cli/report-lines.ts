// A report as lines for standard error.

import { escapeControls } from "../escape.ts";
import type { Issue, Question, Repair, Report } from "../index.ts";
import { truncate } from "../shared/truncate.ts";
import { formatCount, formatInteger, quoteForShell } from "./terminal.ts";

const MAX_VALUE_LENGTH = 200;
const MAX_LISTED_CAUSES = 5;
const DETECTED_SETTINGS = ["sheet", "encoding", "delimiter", "quote", "header"] as const;

const truncateValue = (text: string) => truncate(text, MAX_VALUE_LENGTH);

export function describeReport(report: Report): string[] {
  const formatLocation = ({ file, line }: { file: string | null; line?: number | null }) =>
    `${file ?? "csv-preflight"}${line ? `:${line}` : ""}: `;
  const issueCount = Object.values(report.issueCounts).reduce((sum, number) => sum + number, 0);
  return [
    ...report.repairs.map((repair) => formatLocation(repair) + describeRepair(repair)),
    ...describeOmitted(report.counts.repaired - report.repairs.length, "repair"),
    ...report.issues.map((issue) => formatLocation(issue) + describeIssue(issue)),
    ...describeOmitted(issueCount - report.issues.length, "issue"),
    ...report.questions.flatMap((it) => [
      `${formatLocation(it)}question: ${it.message}`,
      ...describeChoices(it),
    ]),
  ].map(escapeControls);
}

export function describeSettings({ settings }: Report): string[] {
  const files = Object.entries(settings.files ?? { "": settings });
  return files.map(([name, own]) => {
    const all = { ...settings, ...own };
    const parts = DETECTED_SETTINGS.filter((key) => key in all).map(
      (key) => `${key} ${JSON.stringify(all[key])}`,
    );
    return escapeControls(`Read ${name ? `${name} ` : ""}with ${parts.join(", ")}.`);
  });
}

export function summarize(report: Report): string {
  const { valid, counts } = report;
  const tableErrors = findTableErrors(report);
  // Beside an error of the whole table, a count of accepted rows would read as a success.
  const hasTableError = !valid && (counts.rejected === 0 || tableErrors.length > 0);
  const parts = (["accepted", "rejected", "repaired"] as const)
    .filter((name) => (name === "accepted" ? !hasTableError : counts[name] > 0))
    .map((name) => `${formatInteger(counts[name])} ${name}`);
  const skipped = counts.skipped > 0 ? `; ${formatCount(counts.skipped, "line")} skipped` : "";
  const records = formatCount(counts.records, "record");
  if (!hasTableError) return `${valid ? "Valid" : "Invalid"}. ${records}: ${parts.join(", ")}${skipped}.`;
  const causes = [
    ...new Set(tableErrors.map(({ code, column }) => (column ? `${code} "${truncateValue(column)}"` : code))),
  ];
  const listed = causes.length > MAX_LISTED_CAUSES ? [...causes.slice(0, MAX_LISTED_CAUSES), "…"] : causes;
  const cause = listed.length > 0 ? `: ${listed.join(", ")}` : "";
  return escapeControls(
    `Invalid as a whole table${cause}. ${[`${records} read`, ...parts].join(", ")}${skipped}.`,
  );
}

/** The errors that are about the header or the whole table, not about one record. */
function findTableErrors({ issues, counts, settings }: Report): Issue[] {
  return issues.filter(({ severity, line, file }) => {
    const header = settings.files?.[file ?? ""]?.header ?? settings.header;
    const lastHeaderLine = Math.max(...[header ?? 0].flat().map(Number));
    return severity === "error" && (counts.rejected === 0 || (line ?? 0) <= lastHeaderLine);
  });
}

function describeIssue({ severity, message, column, value }: Issue): string {
  const isShown = !value || message.includes(`"${value}"`) || message.includes(JSON.stringify(value));
  const cell = isShown ? "" : ` [${column === null ? "" : `${column}: `}"${truncateValue(value)}"]`;
  return `${severity === "warning" ? "warning: " : ""}${message}${cell}`;
}

function describeRepair({ code, before, after }: Repair): string {
  return `repaired (${code}): ${truncateValue(before)}  =>  ${truncateValue(after)}`;
}

function describeChoices({ id, choices }: Question): string[] {
  return choices.map((choice) => {
    const pair = `${id}=${choice.id}`;
    // JSON can express any id, with escapes that survive being printed.
    const isPlain = !/^[{[]|=/.test(id) && escapeControls(pair) === pair;
    const answer = isPlain ? pair : JSON.stringify({ [id]: choice.id });
    return `  --answer ${quoteForShell(answer)}  # ${choice.label}${choice.example && `: ${choice.example}`}`;
  });
}

function describeOmitted(number: number, noun: string): string[] {
  return number > 0
    ? [`${formatCount(number, `more ${noun}`)}. Raise --max-issues, or use --log-dir to get them all.`]
    : [];
}
