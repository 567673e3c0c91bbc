// The flags. Each plain option has one of the same name, in kebab-case.

import { type Command, Option } from "commander";
import { getErrorMessage } from "../error.ts";
import { type Options, PreflightError } from "../index.ts";
import { paths } from "../node/paths.ts";
import * as parsers from "./flag-parsers.ts";

// biome-ignore lint/suspicious/noExplicitAny: each parser has its own type of previous value
type Flag = [syntax: string, help: string, parse?: (text: string, previous: any) => unknown];

const SHARED: Record<string, Flag[]> = {
  "The table:": [
    [
      "-s, --schema <json>",
      "a Table Schema or a JSON Schema; without one, types are inferred",
      parsers.parseJson,
    ],
    ["-c, --config <file>", "a JavaScript module that exports options, such as a Zod schema; flags win"],
    [
      "--reference, --references <name=file>",
      "a table that foreign keys refer to; repeatable",
      parsers.parsePairs,
    ],
    ["--source-column <name>", "add a column with each row's file name"],
    ["--fields <json>", "partial fields by name, laid over the schema", parsers.parseJson],
    [
      "--value-map <json>",
      'by field, the value for a text: {"status":{"Aktiv":"active"}}',
      parsers.parseJson,
    ],
    ["--keys <names>", "columns that are unique together: a,b", parsers.parseNames],
    [
      "--columns <names>",
      "pick and rename (inFile=name,…), or name a headerless file's (a,b,…)",
      parsers.parseColumns,
    ],
    ["--header-case <case>", "snake or camel"],
    ["--extra-columns <rule>", "for columns that the schema lacks: error, ignore or keep"],
    [
      "--date-pattern, --date-patterns <name=pattern>",
      "as in due=dd/MM/yyyy; repeatable",
      parsers.parsePairs,
    ],
    ["--array-separator <text>", "a column in which this occurs is a list", parsers.parseSeparator],
    ["--no-infer-types", "without a schema, keep every cell as text"],
    ["--strict", "no repair, loose names or other formats"],
    ["--answer, --answers <id=choice>", "answer a question; repeatable", parsers.parsePairs],
    ["--edits <json>", "corrections to apply while reading", parsers.parseJson],
    ["--settings <json>", "any options at once, such as a report's settings; flags win", parsers.parseJson],
  ],
  "The files (inferred unless given):": [
    ["-d, --delimiter <text>", "what separates cells; tab or \\t for a tab", parsers.parseSeparator],
    ["--quote <character>", "what wraps a cell"],
    ["--escape <character>", "what makes a quote literal"],
    ["--comment <text>", "skip lines that start with this"],
    ["--line-end <end>", "the only line end that ends a row: crlf, lf or cr", parsers.parseLineEnd],
    ["--process-quotes", "a quote wraps a cell"],
    ["--no-process-quotes", "a quote is an ordinary character"],
    ["--encoding <label>", "as in windows-1252"],
    ["--region <country>", "the hint for encodings and phone numbers, as in GB"],
    ["--sheet <name>", "the sheet of a workbook: its name, or its position from 1"],
    ["--header <lines>", "true, or the header's line numbers: 3 or 2,3", parsers.parseHeader],
    ["--no-header", "the first row is data"],
    ["--files <json>", "options by file name, for one file of several", parsers.parseJson],
    ["--glob <pattern>", "which members of an archive or directory to read"],
    ["--decrypt-with <file>", "an age identity file; repeatable", parsers.readIdentities],
    ["--passphrase-file <file>", "a file that holds an age passphrase", parsers.readPassphrase],
    ["--limit, --limits <name=number>", "as in recordBytes=64M; repeatable", parsers.parseLimits],
  ],
  "Results:": [
    ["-o, --output <file>", "write here in place of standard output"],
    ["--out-dir <directory>", "read each file as a table of its own, and write its output here"],
    ["--min-rows <rows>", "fewer accepted rows are an error", parsers.parseInteger],
    ["--fail-on <kinds>", "also invalid with any of these: warning,repair,question", parsers.parseNames],
    ["--json", "print the report as JSON"],
    ["--head <rows>", "rows in the report's head (default: 10)", parsers.parseInteger],
    ["--max-issues <number>", "issues and repairs to show (default: 1000)", parsers.parseInteger],
    ["-q, --quiet", "no progress bar or summary"],
  ],
  "Logs:": [
    ["--log-dir <directory>", "log every step, issue and repair to new files here"],
    ["--log-per-step", "a file for each step"],
    ["--log-max-bytes <size>", "begin a new file at this size, as in 10M", parsers.parseSize],
    ["--log-hourly", "begin a new file on each hour"],
  ],
};

const CONVERT: Record<string, Flag[]> = {
  "Output:": [
    [
      "-f, --format <format>",
      "csv, spreadsheet, json, ndjson or xlsx (default: by the extension of -o, else csv)",
    ],
    ["--on-invalid <rule>", "error: write nothing if a row is rejected (default); skip: write the others"],
    ["--rejected <file>", "with --on-invalid skip, write the rejected rows here, with reasons"],
    ["--rejected-format <format>", "csv or xlsx (default: by the extension of --rejected, else csv)"],
    ["--compress <method>", "gzip (default if -o ends in .gz)"],
    ["--encrypt-to <recipient>", "an age public key; repeatable", parsers.appendValue],
  ],
};

const INFER: Record<string, Flag[]> = {
  "Output:": [
    ["-f, --format <format>", "json, sql, typescript or zod (default: by the extension of -o, else json)"],
    ["--table-name <name>", "for sql (default: the file's name)"],
  ],
};

const OWN_FLAGS: Record<string, Record<string, Flag[]>> = { convert: CONVERT, infer: INFER };

/** The flags that are the command line's own, or that differ from their option. */
export interface Flags {
  output?: string;
  outDir?: string;
  rejected?: string;
  config?: string;
  tableName?: string;
  references?: Record<string, unknown>;
  json?: boolean;
  quiet?: boolean;
  settings?: Record<string, unknown>;
  decryptWith?: string[];
  passphraseFile?: string;
  logDir?: string;
  logPerStep?: boolean;
  logMaxBytes?: number;
  logHourly?: boolean;
  [option: string]: unknown;
}

export function addFlags(command: Command): Command {
  for (const [group, flags] of Object.entries({ ...OWN_FLAGS[command.name()], ...SHARED })) {
    for (const [syntax, help, parse] of flags) {
      const option = new Option(syntax, help).helpGroup(group);
      command.addOption(parse ? option.argParser(parse) : option);
    }
  }
  return command;
}

/** Only the flags on the command line: commander makes `true` the default of a `--no-` flag, which would hide `--settings`. */
export function getExplicitFlags(command: Command): Flags {
  const isExplicit = ([name]: [string, unknown]) => command.getOptionValueSource(name) === "cli";
  return Object.fromEntries(Object.entries(command.opts()).filter(isExplicit));
}

/** The options that the flags ask for, over those of `--config`. The engine checks them. */
export function toOptions(flags: Flags, config: Options): Options {
  const { output, rejected, json, quiet, logDir, logPerStep, logMaxBytes, logHourly, ...rest } = flags;
  const {
    settings,
    config: _,
    outDir,
    tableName,
    references,
    decryptWith = [],
    passphraseFile: passphrase,
    ...plain
  } = rest;
  const secrets = [...decryptWith, ...(passphrase === undefined ? [] : [{ passphrase }])];
  const answers = plain.answers && { ...config.answers, ...Object(settings?.answers), ...plain.answers };
  const tables = Object.entries(references ?? {}).map(([name, path]) => [name, paths(path as string)]);
  return {
    ...config,
    ...settings,
    ...plain,
    ...(references && { references: { ...config.references, ...Object.fromEntries(tables) } }),
    ...(answers ? { answers } : {}),
    ...(secrets.length > 0 && { decryptWith: secrets }),
  };
}

export function createUsageError(message: string): PreflightError {
  return new PreflightError("options", message);
}

/** The error's message, with the flag in place of the option or limit that its `details` name. */
export function formatErrorWithFlags(error: unknown, flags: Flags): string {
  const message = getErrorMessage(error);
  const { option, limit } = error instanceof PreflightError ? error.details : {};
  if (limit) return message.replace(`limits.${limit}`, `--limit ${limit}`);
  if (!option || !Object.hasOwn(flags, option)) return message;
  return message.replace(`"${option}"`, `--${option.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
}
