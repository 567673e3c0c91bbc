// Runs one command, prints its messages, and returns the exit status.

import { resolve } from "node:path";
import { getErrorMessage, PreflightError } from "../error.ts";
import { escapeControls } from "../escape.ts";
import type { ErrorCode, Options, Source } from "../index.ts";
import { type CommandName, runCheck, runConvert } from "./commands.ts";
import { loadConfig } from "./config.ts";
import { createUsageError, type Flags, formatErrorWithFlags, toOptions } from "./flags.ts";
import { createProgressBar } from "./progress.ts";
import { describeReport, describeSettings, summarize } from "./report-lines.ts";
import { getFileStem } from "./schema-format.ts";
import { createSource } from "./source.ts";
import { formatCount, formatSafeJson } from "./terminal.ts";

export const STATUS = { valid: 0, invalid: 1, usageError: 2 };

/** The other codes indicate a problem in a file's content. */
const USAGE_ERROR_CODES: ErrorCode[] = ["options", "schema", "unreadable", "internal"];

interface Session {
  command: CommandName;
  flags: Flags;
  options: Options;
  printLines(lines: string[]): void;
}

interface Outcome {
  status: number;
  /** What `--json` prints, unless the command has written it as its output. */
  json: unknown;
}

export async function execute(command: CommandName, files: string[], flags: Flags): Promise<number> {
  // The JSON report goes to standard output, unless converted rows do.
  const hasDataOnOutput =
    command === "convert" &&
    flags.outDir === undefined &&
    [flags.output ?? "-", flags.rejected].includes("-");
  const reportStream = hasDataOnOutput ? process.stderr : process.stdout;
  const printLines = (lines: string[]) => {
    const isTakenByJson = flags.json && reportStream === process.stderr;
    if (!isTakenByJson && lines.length > 0) process.stderr.write(`${lines.join("\n")}\n`);
  };

  async function runCommand(): Promise<Outcome> {
    const options = toOptions(flags, await loadConfig(flags.config));
    const log = await openLog(flags);
    const session = { command, flags, options: { ...options, log: log ?? options.log }, printLines };
    try {
      if (flags.outDir !== undefined) return await runEachFile(session, files);
      const isOneFile = files.length === 1 && !/^-$|[*?]/.test(files[0] as string);
      return await runTable(session, createSource(files), isOneFile ? files[0] : undefined);
    } finally {
      await log?.close();
    }
  }

  const { status, json } = await runCommand().catch((error) => reportError({ flags, printLines }, error));
  if (flags.json && json) reportStream.write(formatSafeJson(json));
  return status;
}

/** `path` is that of the one file in `source`, if it has only one. */
async function runTable(
  { command, flags, options, printLines }: Session,
  source: Source,
  path?: string,
): Promise<Outcome> {
  const bar = process.stderr.isTTY && !flags.quiet ? createProgressBar(process.stderr) : undefined;
  const tableName = flags.tableName ?? (path === undefined ? "data" : getFileStem(resolve(path)));
  const onProgress = options.onProgress ?? bar?.update;
  const task = { source, options: { ...options, onProgress }, flags, tableName, onRead: bar?.clear };
  const { report, isRefused } = await (command === "convert" ? runConvert(task) : runCheck(command, task));
  printLines(describeReport(report));
  if (!flags.quiet) {
    const prefix = flags.outDir === undefined ? "" : escapeControls(`${path}: `);
    printLines(command === "infer" ? describeSettings(report) : []);
    printLines([prefix + summarize(report) + (isRefused ? " Nothing was written." : "")]);
  }
  return {
    status: report.valid ? STATUS.valid : STATUS.invalid,
    json: command === "convert" ? report : undefined,
  };
}

/** One file's failure does not stop the others, unless the schema is at fault. The status is the worst of all. */
async function runEachFile(session: Session, files: string[]): Promise<Outcome> {
  const { command, flags, options, printLines } = session;
  const { createParentDirectory, planFileJobs } = await import("./out-dir.ts");
  const { jobs, leftOut } = await planFileJobs(command, files, flags, options);
  const message = "warning: The file was left out, because it does not look like a table.";
  printLines(leftOut.map((name) => escapeControls(`${name}: ${message}`)));
  let status = leftOut.length > 0 && options.failOn?.includes("warning") ? STATUS.invalid : STATUS.valid;
  let validCount = 0;
  const results = [];
  for (const { input, source, output, rejected } of jobs) {
    for (const path of rejected ? [output, rejected] : [output]) await createParentDirectory(path);
    const outcome = await runTable(
      { ...session, flags: { ...flags, output, rejected } },
      source,
      input,
    ).catch((error) => {
      if (Object(error).code === "schema") throw error;
      return reportError(session, error, input);
    });
    status = Math.max(status, outcome.status);
    validCount += Number(outcome.status === STATUS.valid);
    const { json } = outcome;
    results.push({
      input,
      output,
      status: outcome.status,
      ...(Object(json).error ? Object(json) : { report: json }),
    });
  }
  const leftOutNote = leftOut.length > 0 ? `; ${formatCount(leftOut.length, "file")} left out` : "";
  const verdict = status === STATUS.valid ? "Valid" : "Invalid";
  if (!flags.quiet)
    printLines([`${verdict}. ${validCount} of ${formatCount(jobs.length, "file")} passed${leftOutNote}.`]);
  return { status, json: results };
}

function reportError(
  { flags, printLines }: Pick<Session, "flags" | "printLines">,
  error: unknown,
  origin = "csv-preflight",
): Outcome {
  const { code, details } =
    error instanceof PreflightError ? error : { code: "internal" as const, details: {} };
  printLines([escapeControls(`${origin}: ${formatErrorWithFlags(error, flags)}`)]);
  return {
    status: USAGE_ERROR_CODES.includes(code) ? STATUS.usageError : STATUS.invalid,
    json: { error: { code, message: getErrorMessage(error), details } },
  };
}

async function openLog({ logDir, logPerStep: perStep, logMaxBytes: maxBytes, logHourly: hourly }: Flags) {
  if (logDir !== undefined) {
    const { logToFiles } = await import("../log/files.ts");
    return logToFiles(logDir, { perStep, maxBytes, hourly });
  }
  if (perStep || maxBytes || hourly) throw createUsageError("The other --log flags need --log-dir.");
  return undefined;
}
