import { runCall } from "./call/run.ts";
import type { FilePreview, Report } from "./generated/engine.js";
import type { AnySchema, Options, Source } from "./types.ts";

export interface Preview extends FilePreview, Pick<Report, "columns" | "settings" | "questions"> {}

/** Reads the start of the first file: its lines, its columns, and which field each column belongs to. */
export async function preview<const S extends AnySchema>(
  source: Source,
  options?: Options<S>,
): Promise<Preview> {
  let start!: FilePreview;
  const { report } = await runCall({ verb: "preview" }, source, options, {
    preview({ file, lines, fileColumns }) {
      start = { file, lines, fileColumns };
    },
  });
  return { ...start, columns: report.columns, settings: report.settings, questions: report.questions };
}
