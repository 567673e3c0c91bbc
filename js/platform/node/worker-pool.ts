// Worker threads, which run the jobs that could block the event loop.

import { availableParallelism } from "node:os";
import { clearTimeout, setTimeout } from "node:timers";
import { URL } from "node:url";
import type { Worker } from "node:worker_threads";
import { getErrorMessage } from "../../error.ts";
import type { Send, ToCaller, ToRunner } from "../../shared/messages.ts";
import { prepareForRunner } from "../../shared/transfer.ts";
import { createLoadError } from "./environment.ts";

/** Past this count jobs share threads. They are never queued, since one job may read another's output. */
const MAX_THREADS = 4;
const IDLE_TIMEOUT_MS = 10_000;

interface RunningJob {
  receive(message: ToCaller): void;
  /** The ids of the requests that the job cannot finish without. */
  pendingRequests: Set<number>;
}

class WorkerThread {
  readonly jobs = new Map<number, RunningJob>();
  isRetired = false;
  readonly #worker: Worker;
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(assetUrls: Record<string, string>) {
    const url = assetUrls["node-worker.mjs"] as string;
    // Not imported, so that bundlers do not try to resolve the worker's URL.
    const threads = process.getBuiltinModule("node:worker_threads");
    // The app's flags, such as --import and --input-type, are not meant for this script.
    this.#worker = new threads.Worker(new URL(url), {
      name: "csv-preflight",
      workerData: assetUrls,
      env: threads.SHARE_ENV,
      execArgv: [],
      // The default reserves hundreds of megabytes, which aborts a process under `ulimit -d`.
      resourceLimits: { codeRangeSizeMb: 32 },
    });
    this.#worker.on("message", (message) => this.#receive(message));
    this.#worker.on("error", (error) => {
      const isMissing = /MODULE_NOT_FOUND/.test(Object(error).code);
      this.#failAll(isMissing ? createLoadError(url, error).message : describeCrash(error));
    });
    this.#worker.on("messageerror", (error) => this.#failAll(describeCrash(error)));
    this.#worker.on("exit", (code) => this.#failAll(describeCrash(`exit code ${code}`)));
  }

  send(message: ToRunner): void {
    const job = this.jobs.get(message.job);
    if (!job) return;
    if ("requestId" in message) job.pendingRequests.delete(message.requestId);
    if ("cancel" in message) {
      this.jobs.delete(message.job);
      // A long step of the engine would ignore the message, so a thread without other jobs is terminated.
      this.isRetired ||= this.jobs.size === 0;
    }
    this.#worker.postMessage(...prepareForRunner(message));
    this.#updateLifetime();
  }

  /** Accepts no new job, and terminates the thread after the last one. */
  retire(): void {
    this.isRetired = true;
    this.#updateLifetime();
  }

  #receive(message: ToCaller): void {
    const job = this.jobs.get(message.job);
    if (!job) return;
    if (!("request" in message)) this.jobs.delete(message.job);
    else if (message.request.kind !== "progress") job.pendingRequests.add(message.requestId);
    // A module that the jobs share may have crashed.
    this.isRetired ||= "failure" in message && message.failure.code === "internal";
    this.#updateLifetime();
    job.receive(message);
  }

  /** The thread keeps the process alive only for a job that is not waiting for the app, such as an abandoned `read`. */
  #updateLifetime(): void {
    clearTimeout(this.#idleTimer);
    if ([...this.jobs.values()].some(({ pendingRequests }) => pendingRequests.size === 0)) this.#worker.ref();
    else this.#worker.unref();
    if (this.jobs.size > 0) return;
    if (this.isRetired) void this.#worker.terminate();
    else this.#idleTimer = setTimeout(() => this.retire(), IDLE_TIMEOUT_MS).unref();
  }

  #failAll(message: string): void {
    for (const job of this.jobs.keys()) this.#receive({ job, failure: { code: "internal", message } });
    this.retire();
  }
}

function describeCrash(cause: unknown): string {
  return `The worker thread of csv-preflight crashed (${getErrorMessage(cause)}). Try again.`;
}

export class WorkerPool {
  #threads: WorkerThread[] = [];

  constructor(readonly assetUrls: Record<string, string>) {}

  connect(job: number, receive: (message: ToCaller) => void): Send {
    const thread = this.#selectThread();
    thread.jobs.set(job, { receive, pendingRequests: new Set() });
    return (message) => thread.send(message);
  }

  close(): void {
    for (const thread of this.#threads) thread.retire();
  }

  /** Prefers an idle thread, then a new one, then the least loaded. */
  #selectThread(): WorkerThread {
    this.#threads = this.#threads
      .filter(({ isRetired }) => !isRetired)
      .sort((a, b) => a.jobs.size - b.jobs.size);
    const [leastLoaded] = this.#threads;
    const isFull = () => this.#threads.length >= Math.min(MAX_THREADS, availableParallelism());
    if (leastLoaded && (leastLoaded.jobs.size === 0 || isFull())) return leastLoaded;
    const thread = new WorkerThread(this.assetUrls);
    this.#threads.push(thread);
    return thread;
  }
}
