// Runs any number of jobs concurrently, in a worker or on the app's thread.

import { getErrorMessage, type PreflightError } from "../error.ts";
import type * as Schemas from "../lazy/schemas.ts";
import type { JobContext, RunnerEnvironment } from "../shared/job-context.ts";
import type { Failure, JobSpec, Send, Task, TaskResult, ToCaller } from "../shared/messages.ts";
import { acquireEngine, computeOutputSchema, releaseEngine } from "./engine.ts";
import { loadWriters } from "./output.ts";
import { runJob } from "./run-job.ts";

interface PendingRequest {
  resolve(reply: never): void;
  reject(reason: unknown): void;
}

export function createRunner(environment: RunnerEnvironment, post: (message: ToCaller) => void): Send {
  /** The pending requests of each running job, by id. */
  const jobs = new Map<number, Map<number, PendingRequest>>();
  const endedError = new Error("The job has ended.");
  let lastRequestId = 0;

  function endJob(job: number) {
    for (const { reject } of jobs.get(job)?.values() ?? []) reject(endedError);
    return jobs.delete(job);
  }

  function createContext(job: number, spec: JobSpec, pending: Map<number, PendingRequest>): JobContext {
    return {
      ...environment,
      spec,
      yieldIfDue() {
        if (!jobs.has(job)) throw endedError;
        return environment.yieldIfDue();
      },
      request: (request) =>
        new Promise((resolve, reject) => {
          if (!jobs.has(job)) throw endedError;
          pending.set(++lastRequestId, { resolve, reject });
          post({ job, requestId: lastRequestId, request });
        }),
    };
  }

  async function startJob(job: number, task: Task) {
    const pending = new Map<number, PendingRequest>();
    jobs.set(job, pending);
    const work =
      "spec" in task
        ? runJob(createContext(job, task.spec, pending))
        : "writer" in task
          ? loadWriters(environment.assets).then((writers) => writers.runWriterTask(environment, task))
          : runSchemaTask(task);
    const finalMessage = await work.then(
      (result) => ({ result }),
      (error) => ({ failure: toFailure(error) }),
    );
    if (endJob(job)) post({ job, ...finalMessage });
  }

  async function runSchemaTask({
    schema,
    translation,
  }: Extract<Task, { schema: string }>): Promise<TaskResult> {
    const { assets } = environment;
    if (translation) {
      const [script, module] = await Promise.all([
        assets.script<typeof Schemas>("schemas"),
        assets.wasm("schemas"),
      ]);
      return { report: script.translateSchema(module, translation, schema) };
    }
    const engine = acquireEngine(await assets.wasm("engine"));
    const report = computeOutputSchema(engine.glue, schema);
    releaseEngine(engine);
    return { report };
  }

  return (message) => {
    if ("cancel" in message) return void endJob(message.job);
    if (!("requestId" in message)) return void startJob(message.job, message);
    const pending = jobs.get(message.job);
    pending?.get(message.requestId)?.resolve(message.reply as never);
    pending?.delete(message.requestId);
  };
}

function toFailure(error: unknown): Failure {
  // A script that is loaded on demand has its own copy of the class.
  if (Object(error).name === "PreflightError") {
    const { code, message, details } = error as PreflightError;
    return { code, message, details };
  }
  const message = `csv-preflight failed unexpectedly (${getErrorMessage(error)}). Try again, and report it if it recurs.`;
  return { code: "internal", message };
}
