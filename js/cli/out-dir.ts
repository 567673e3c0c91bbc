// `--out-dir`: pairs each input file with an output of its own.

import { mkdir, realpath } from "node:fs/promises";
import { dirname, join, relative, resolve, sep } from "node:path";
import { LIST_PARTS } from "../call/ownership.ts";
import type { Options, Source } from "../index.ts";
import { FileSelector, isSystemFile } from "../input/file-selector.ts";
import * as glob from "../lazy/glob.ts";
import { paths } from "../node/paths.ts";
import type { Assets } from "../shared/assets.ts";
import type { OpenPart } from "../shared/messages.ts";
import type { CommandName } from "./commands.ts";
import { createUsageError, type Flags } from "./flags.ts";
import { getFileStem, getSchemaFormat, SCHEMA_EXTENSIONS } from "./schema-format.ts";
import { describeSystemError } from "./system-error.ts";

export interface FileJob {
  input: string;
  source: Source;
  output: string;
  rejected?: string;
}

/** Returns a job for each file, and the files of directories that are no tables. Nothing is written yet. */
export async function planFileJobs(command: CommandName, patterns: string[], flags: Flags, options: Options) {
  const outputDirectory = flags.outDir as string;
  if (flags.output !== undefined) throw createUsageError("Give either --output or --out-dir.");
  if (patterns.length === 0 || patterns.includes("-"))
    throw createUsageError("--out-dir needs the names of files. For standard input, use --output.");
  const { inputs, leftOut } = await listInputs(patterns, options.glob, [outputDirectory, flags.rejected]);
  if (inputs.length === 0)
    throw createUsageError("No CSV file was found. Name the files, or select them with --glob.");

  const baseDirectory = findCommonDirectory(inputs);
  const extension = getExtension(command, flags, options);
  const jobs = inputs.map((input): FileJob => {
    const stem = join(relative(baseDirectory, dirname(resolve(input))), getFileStem(input));
    const rejectedName = `${stem}.rejected.${Object(options).rejectedFormat ?? "csv"}`;
    const rejected = flags.rejected === undefined ? undefined : join(flags.rejected, rejectedName);
    return { input, source: paths(input), output: join(outputDirectory, stem + extension), rejected };
  });
  await checkCollisions(jobs);
  return { jobs, leftOut };
}

export async function createParentDirectory(path: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true }).catch((cause) => {
    throw createUsageError(`Could not create ${dirname(path)}: ${describeSystemError(cause)}.`);
  });
}

/** Selects a directory's files as the engine does. What an earlier run wrote into `outputDirectories` is no input. */
async function listInputs(
  patterns: string[],
  pattern: string | undefined,
  outputDirectories: (string | undefined)[],
) {
  const named = new Set(patterns.map((path) => resolve(path)));
  const prefixes = outputDirectories.flatMap((it) =>
    it === undefined || named.has(resolve(it)) ? [] : resolve(it) + sep,
  );
  const isNamedBelow = (prefix: string) => [...named].some((path) => path.startsWith(prefix));
  const skippedPrefixes = prefixes.filter((prefix) => !isNamedBelow(prefix));
  const parts: OpenPart[] = await Object(paths(patterns))[LIST_PARTS]();
  const files = parts
    .map(({ part: { name = "", inDirectory } }) => ({ name, inDirectory }))
    .filter(({ name, inDirectory }) => !(inDirectory && isSystemFile(name)))
    .filter(({ name }) => !skippedPrefixes.some((prefix) => resolve(name).startsWith(prefix)));
  const selector = await FileSelector.create(pattern, { script: async () => glob } as unknown as Assets);
  const isSelected = selector.createFilter(
    files.flatMap(({ name, inDirectory }) => (inDirectory ? name : [])),
  );
  const [inputs, leftOut]: [string[], string[]] = [[], []];
  for (const { name, inDirectory } of files) (!inDirectory || isSelected(name) ? inputs : leftOut).push(name);
  return { inputs, leftOut };
}

function findCommonDirectory(inputs: string[]): string {
  let directory = dirname(resolve(inputs[0] as string));
  for (const input of inputs)
    while (relative(directory, resolve(input)).startsWith(`..${sep}`)) directory = dirname(directory);
  return directory;
}

function getExtension(
  command: CommandName,
  flags: Flags,
  { format = "csv", compress, encryptTo }: Options,
): string {
  if (command === "validate" || (command === "infer" && flags.json)) return ".report.json";
  if (command === "infer") return SCHEMA_EXTENSIONS[getSchemaFormat(flags)];
  // The engine rejects an unknown format, but only after the directories are created.
  const extension = format === "spreadsheet" || !/^\w+$/.test(format) ? "csv" : format;
  return `.${extension}${compress ? ".gz" : ""}${encryptTo ? ".age" : ""}`;
}

async function checkCollisions(jobs: FileJob[]): Promise<void> {
  // Links are followed, and some file systems ignore case.
  const getKey = async (path: string) => (await realpath(path).catch(() => resolve(path))).toLowerCase();
  const inputKeys = new Set(await Promise.all(jobs.map(({ input }) => getKey(input))));
  const inputsByOutput = new Map<string, string>();
  for (const { input, output, rejected } of jobs) {
    for (const path of rejected ? [output, rejected] : [output]) {
      const key = await getKey(path);
      if (inputKeys.has(key))
        throw createUsageError(`${path} is an input, and would be replaced. Give another --out-dir.`);
      const other = inputsByOutput.get(key);
      if (other)
        throw createUsageError(`${other} and ${input} would both be written to ${path}. Rename one of them.`);
      inputsByOutput.set(key, input);
    }
  }
}
