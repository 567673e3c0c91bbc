// The writers of crates/writers, as a stage of the output pipeline.

import { PreflightError } from "../error.ts";
import * as arrowWriter from "../generated/arrow-writer.js";
import * as xlsxWriter from "../generated/xlsx-writer.js";
import type { Assets } from "../shared/assets.ts";
import type { RunnerEnvironment } from "../shared/job-context.ts";
import type { Failure, TaskResult, WriterSpec } from "../shared/messages.ts";
import type { Sink } from "../shared/sink.ts";

const MEDIA_TYPES: Record<string, string> = {
  arrow: "application/vnd.apache.arrow.stream",
  csv: "text/csv",
  parquet: "application/vnd.apache.parquet",
  xlsx: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
};

/** A writer throws JSON for an error that it reports. Any other exception is a crash. */
function callWriter<Result>(action: () => Result): Result {
  try {
    return action();
  } catch (thrown) {
    if (typeof thrown !== "string") throw thrown;
    const { code, message, details }: Failure = JSON.parse(thrown);
    throw new PreflightError(code, message, { details });
  }
}

async function createWriter(assets: Assets, { content, format, description }: WriterSpec) {
  const isColumnar = format === "arrow" || format === "parquet";
  const glue = isColumnar ? arrowWriter : xlsxWriter;
  // Does nothing if the module is already initialized.
  const { memory } = glue.initSync({
    module: await assets.wasm(isColumnar ? "arrow-writer" : "xlsx-writer"),
  });
  return { memory, writer: callWriter(() => new glue.Writer(content, format, description)) };
}

/** The module is loaded at the first write, so a call without rejected rows does not fetch it for them. */
export function createWriterSink(assets: Assets, spec: WriterSpec, next: Sink): Sink {
  let instance: Awaited<ReturnType<typeof createWriter>> | undefined;

  /** `next` copies the view before it returns. Another job may then grow the memory, which detaches the view. */
  function forward(action: (writer: xlsxWriter.Writer) => number) {
    if (!instance) return;
    const { memory, writer } = instance;
    const length = callWriter(() => action(writer));
    return length > 0 && next.write(new Uint8Array(memory.buffer, writer.outputAddress, length));
  }

  return {
    mediaType: MEDIA_TYPES[spec.format],
    async write(bytes) {
      instance ??= await createWriter(assets, spec);
      await forward((writer) => writer.write(bytes));
    },
    async close() {
      await forward((writer) => writer.finish());
      await next.close?.();
    },
    free() {
      next.free?.();
      try {
        instance?.writer.free();
      } catch {
        // A writer that crashed is still borrowed. The crash is the error to report.
      }
    },
  };
}

/** Runs a writer without the engine. */
export async function runWriterTask(
  { assets, yieldIfDue }: RunnerEnvironment,
  { writer, input }: { writer: WriterSpec; input: Blob[] },
): Promise<TaskResult> {
  const chunks: Blob[] = [];
  const sink = createWriterSink(assets, writer, { write: (bytes) => chunks.push(new Blob([bytes])) });
  try {
    await sink.write(new Uint8Array());
    for (const blob of input) {
      await sink.write(new Uint8Array(await blob.arrayBuffer()));
      await yieldIfDue();
    }
    await sink.close?.();
    return { report: "", blob: new Blob(chunks, { type: sink.mediaType }) };
  } finally {
    sink.free?.();
  }
}
