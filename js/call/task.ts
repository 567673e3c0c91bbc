// Submits a task to the runner, and routes its requests to handlers.

import { platform } from "#platform";
import { PreflightError } from "../error.ts";
import type { SchemaTranslation, Task, TaskResult, WorkerRequest } from "../shared/messages.ts";
import { isArrayBuffer } from "../shared/transfer.ts";

/** What a handler returns, once awaited, is the reply: JSON text where the engine expects it. */
export type Handlers = {
  [Kind in WorkerRequest["kind"]]?: (request: Extract<WorkerRequest, { kind: Kind }>) => unknown;
};

let lastJobId = 0;

/** Submits `task` to the runner, and handles its requests until it ends. */
export function submitTask(
  task: Task,
  signal: AbortSignal,
  isSmall?: boolean,
  handlers: Handlers = {},
): Promise<TaskResult> {
  signal.throwIfAborted();
  return new Promise((resolve, reject) => {
    const job = ++lastJobId;
    const cancel = () => send({ job, cancel: true });
    const send = platform.connect(
      job,
      async (message) => {
        if (!("request" in message)) {
          signal.removeEventListener("abort", cancel);
          if ("result" in message) return resolve(message.result);
          const { failure } = message;
          return reject(new PreflightError(failure.code, failure.message, { details: failure.details }));
        }
        try {
          const reply = await handlers[message.request.kind]?.(message.request as never);
          const isData = typeof reply === "string" || ArrayBuffer.isView(reply) || isArrayBuffer(reply);
          if (!signal.aborted) send({ job, requestId: message.requestId, reply: isData ? reply : undefined });
        } catch (error) {
          reject(error);
        }
      },
      isSmall,
    );
    signal.addEventListener("abort", cancel);
    send({ job, ...task });
  });
}

/** Runs a translation of the JSON `schema`. It is quick, so where small jobs need no worker, neither does this. */
export async function runSchemaTask(translation: SchemaTranslation, schema: string): Promise<string> {
  return (await submitTask({ schema, translation }, new AbortController().signal, !!platform.isSmallJob))
    .report;
}
