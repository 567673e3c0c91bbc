// One call, on the app's thread: submits a job to the runner and handles its requests.

import { platform } from "#platform";
import { getErrorMessage, PreflightError } from "../error.ts";
import type { Call, Report, RowBatch } from "../generated/engine.js";
import { type JobSpec, type OpenPart, writesOutput } from "../shared/messages.ts";
import type { AnySchema, Options, Source } from "../types.ts";
import { decodeRows, type PlainRow } from "./batch.ts";
import { isPlainTableSchema, loadRules } from "./load-rules.ts";
import { createCallLogger } from "./logging.ts";
import { checkOptions, copyRunnerOptions, describeCall, serializeSettings } from "./options.ts";
import { claimSource, closeStream, markHandled } from "./ownership.ts";
import { renameHeaders } from "./rename-headers.ts";
import { openSource } from "./source.ts";
import { type Handlers, submitTask } from "./task.ts";

/** `rows` gets the batch's rows as objects, which are decoded as they are iterated. */
export type CallHandlers = Omit<Handlers, "rows"> & { rows?(rows: RowSlices, batch: RowBatch): unknown };

export type RowSlices = AsyncIterable<PlainRow[]> | PlainRow[][];

export interface Result {
  report: Report;
  blob?: Blob;
  rejected?: Blob;
}

/** Runs a verb. `stop` ends it as `options.signal` does. */
export async function runCall<S extends AnySchema>(
  call: Call,
  source: Source,
  appOptions: Options<S> | undefined,
  handlers: CallHandlers = {},
  stop?: AbortSignal,
): Promise<Result> {
  const items = claimSource(source);
  markHandled(appOptions?.schema);
  try {
    return await runCheckedCall(call, items, checkOptions(appOptions, call), handlers, stop);
  } catch (error) {
    // After an invalid option, `to` has not been aborted yet. A second abort has no effect.
    if (writesOutput(call) && appOptions?.to?.getWriter) markHandled(appOptions.to.abort(error));
    throw error;
  } finally {
    items.forEach(closeStream);
  }
}

async function runCheckedCall(
  call: Call,
  items: unknown[],
  options: Options,
  handlers: CallHandlers,
  stop: AbortSignal | undefined,
): Promise<Result> {
  const writer = options.to?.getWriter();
  const log = options.log && createCallLogger(options.log, writesOutput(call));
  const parts: OpenPart[] = [];
  const controller = new AbortController();
  const signals = [options.signal, stop];
  const abort = () => controller.abort(signals.find((signal) => signal?.aborted)?.reason);
  const aborted = new Promise<never>((_, reject) => {
    controller.signal.addEventListener("abort", () => reject(controller.signal.reason));
  });

  async function execute(): Promise<Result> {
    await openSource(items, parts, controller.signal);
    const schema = await options.schema;
    const needsRules =
      options.converters ||
      options.rowSchema ||
      options.checkRows ||
      options.references ||
      (schema != null && !isPlainTableSchema(schema));
    const rules = needsRules
      ? await (await loadRules()).createAppRules(call, { ...options, schema }, controller.signal, runCall)
      : undefined;
    const settings = serializeSettings({ ...options, schema: rules?.schema ?? schema });
    const spec: JobSpec = {
      ...copyRunnerOptions(options),
      settings,
      call: { ...describeCall(call, options), rowChecks: rules?.rowChecks },
      parts: parts.map(({ part }) => part),
      streamsOutput: !!(writer || handlers.block),
      reportsProgress: !!options.onProgress,
    };
    const isSmall = await platform.isSmallJob?.(spec, parts);
    const { refusal, ...result } = await submitTask({ spec }, controller.signal, isSmall, {
      // By now the engine has rejected unknown options, so a mistyped secret is not among the settings.
      start: () => log?.start(JSON.parse(settings)),
      slice: ({ part, offset, length }) => parts[part]?.slice?.(offset, length),
      pull: ({ part }) => parts[part]?.pull?.(),
      rename: ({ headers }) => renameHeaders(headers, options),
      // The app gets a copy: Chromium lets buffers that came from a worker pile up to hundreds of megabytes.
      write: ({ bytes }) => writer?.write(bytes.slice()).then(() => bytes.buffer),
      log: ({ found }) => log?.diagnostics(JSON.parse(found)),
      progress: async ({ progress }) => void (await options.onProgress?.(progress)),
      ...rules?.handlers,
      ...handlers,
      rows: ({ rows }) => handlers.rows?.((rules?.takeRows ?? decodeRows)(rows), rows),
    });
    const report: Report = JSON.parse(result.report);
    rules?.attachValidator(report);
    if (refusal) throw new PreflightError("invalid", refusal, { report });
    await log?.end(report);
    controller.signal.throwIfAborted();
    await writer?.close();
    return { ...result, report };
  }

  for (const signal of signals) signal?.addEventListener("abort", abort);
  if (signals.some((signal) => signal?.aborted)) abort();
  try {
    return await Promise.race([aborted, execute()]);
  } catch (error) {
    controller.abort(error);
    const { code, report } = error instanceof PreflightError ? error : { code: "stopped", report: undefined };
    // Report the first error. A stalled stream or sink must not delay it.
    const logged = log?.error(code, getErrorMessage(error), report).catch(() => {});
    await Promise.race([writer?.abort(error).catch(() => {}), platform.yieldToEventLoop()]);
    await (signals.some((signal) => signal?.aborted)
      ? Promise.race([logged, platform.yieldToEventLoop()])
      : logged);
    throw error;
  } finally {
    for (const signal of signals) signal?.removeEventListener("abort", abort);
    controller.abort(null);
    writer?.releaseLock();
    for (const { close } of parts) close?.();
  }
}
