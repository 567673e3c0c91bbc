#!/usr/bin/env node
// csv-preflight infer|validate|convert FILES…

import { createRequire } from "node:module";
import { constants } from "node:os";
import { setFlagsFromString } from "node:v8";
import { Command, CommanderError } from "commander";
import { escapeControls } from "../escape.ts";
import type { CommandName } from "./commands.ts";
import { addFlags, getExplicitFlags } from "./flags.ts";
import { execute, STATUS } from "./run.ts";
import { addTemplateCommand } from "./template.ts";

const COMMANDS: Record<CommandName, string> = {
  infer: "infer the settings, and print the schema",
  validate: "check every row",
  convert: "check every row, and write a normalised file",
};

const NOTES = `
A <json> is JSON, or the path of a file that holds it.
Data goes to standard output, and issues to standard error.
Exit status: 0 valid, 1 invalid, 2 a usage error or a file that can't be read or written.`;

/**
 * How much a function runs before V8 optimises it: about a hundred times the default. A process can't end while
 * that is under way, and for all but a large file it takes longer than the whole job.
 */
const TIERING_BUDGET = 200_000_000;

/** The message repeats the argument, which may be a key given in place of its file. */
function writeUsageError(text: string, write: (text: string) => void): void {
  const withoutKeys = text.replace(/AGE-SECRET-KEY-[\w-]+/g, "AGE-SECRET-KEY-…");
  write(withoutKeys.split("\n").map(escapeControls).join("\n"));
}

/** The module of `--config` may have opened a connection, which would keep the process alive. */
async function exitWhenFlushed(): Promise<never> {
  for (const stream of [process.stdout, process.stderr])
    await new Promise((resolve) => stream.write("", resolve));
  process.exit();
}

const program = new Command("csv-preflight")
  .description("Infers, validates, repairs and converts CSV.")
  .version(createRequire(import.meta.url)("../../package.json").version)
  .configureOutput({ outputError: writeUsageError })
  .addHelpText("afterAll", NOTES)
  .exitOverride();

for (const [name, summary] of Object.entries(COMMANDS)) {
  const command = program.command(name).description(summary);
  addFlags(command)
    .argument("[files...]", "files, directories, archives or globs; - or none for standard input")
    .action(async (files: string[]) => {
      if (files.length === 0 && process.stdin.isTTY) command.error("error: name a file, or pipe one in");
      setFlagsFromString(`--wasm-tiering-budget=${TIERING_BUDGET}`);
      const flags = getExplicitFlags(command);
      process.exitCode = await execute(name as CommandName, files, flags);
      if (flags.config !== undefined) await exitWhenFlushed();
    });
}

addTemplateCommand(program);

// A signal would end the process without its exit listeners, which remove temporary files.
for (const signal of ["SIGHUP", "SIGINT", "SIGTERM"] as const) {
  process.once(signal, () => process.exit(128 + constants.signals[signal]));
}
// A closed pipe must not change the exit status.
for (const stream of [process.stdout, process.stderr]) stream.on("error", () => {});

await program.parseAsync().catch((error) => {
  if (!(error instanceof CommanderError)) throw error;
  process.exitCode = error.exitCode === 0 ? 0 : STATUS.usageError;
});
