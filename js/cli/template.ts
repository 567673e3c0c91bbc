// csv-preflight template --schema SCHEMA

import type { Command } from "commander";
import { createTemplate, type Schema, type SpreadsheetFormat } from "../index.ts";
import { parseJson } from "./flag-parsers.ts";
import { type Flags, formatErrorWithFlags } from "./flags.ts";
import { openOutput } from "./output.ts";
import { checkBinaryTarget, getSpreadsheetFormat } from "./output-name.ts";

interface TemplateFlags extends Flags {
  schema: Schema;
  format?: SpreadsheetFormat;
}

async function writeTemplate({
  schema,
  output: path = "-",
  format = getSpreadsheetFormat(path),
}: TemplateFlags) {
  checkBinaryTarget(path, { format });
  const blob = await createTemplate(schema, { format });
  const output = await openOutput(path);
  await output.write(await blob.bytes());
  await output.commit();
}

export function addTemplateCommand(program: Command): void {
  const command = program
    .command("template")
    .description("write a schema's header and an example row, to be filled in")
    .requiredOption("-s, --schema <json>", "a Table Schema", parseJson)
    .option("-f, --format <format>", "csv or xlsx (default: by the extension of -o, else csv)")
    .option("-o, --output <file>", "write here in place of standard output");
  command.action((flags: TemplateFlags) =>
    writeTemplate(flags).catch((error) =>
      command.error(`csv-preflight: ${formatErrorWithFlags(error, flags)}`),
    ),
  );
}
