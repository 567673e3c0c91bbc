// Runs one job in the engine: handles each request, or forwards it to the caller.

import { PreflightError } from "../error.ts";
import type { Job } from "../generated/engine.js";
import { host, loadModule } from "../host/index.ts";
import { Input } from "../input/input.ts";
import { ProgressMeter } from "../input/progress.ts";
import type { JobContext } from "../shared/job-context.ts";
import type { TaskResult } from "../shared/messages.ts";
import { copyRequest } from "./copy-request.ts";
import { acquireEngine, releaseEngine, toCrashError } from "./engine.ts";
import { Output } from "./output.ts";

export async function runJob(context: JobContext): Promise<TaskResult> {
  const engine = acquireEngine(await context.assets.wasm("engine"));
  const progress = new ProgressMeter(context);
  const input = new Input(context, progress);
  const output = new Output(context);
  let job: Job | undefined;
  let hasCrashed = false;

  function callEngine<Result>(action: () => Result): Result {
    try {
      return action();
    } catch (error) {
      hasCrashed = true;
      throw toCrashError(engine, error);
    }
  }

  try {
    job = callEngine(
      () => new engine.glue.Job(JSON.stringify(context.spec.call), context.spec.settings, host),
    );
    return await runRequestLoop(job, callEngine, context, { input, output, progress });
  } finally {
    input.close();
    output.free();
    try {
      job?.free();
      if (!hasCrashed) releaseEngine(engine);
    } catch {
      // A crashed instance is discarded.
    }
  }
}

async function runRequestLoop(
  job: Job,
  callEngine: <Result>(action: () => Result) => Result,
  context: JobContext,
  { input, output, progress }: { input: Input; output: Output; progress: ProgressMeter },
): Promise<TaskResult> {
  const reply = (value: unknown) => callEngine(() => job.reply(JSON.stringify(value)));

  for (;;) {
    await context.yieldIfDue();
    const request = callEngine(() => job.next());
    switch (request.kind) {
      case "start":
        if (context.spec.call.logs) await context.request(request);
        await output.start();
        reply({ several: await input.start(request.limits) });
        break;
      case "file":
        reply(await input.getEntry(request.index));
        break;
      case "read": {
        const chunk = await input.read(request);
        callEngine(() => job.push(chunk));
        break;
      }
      case "close":
        input.closeStream(request.stream);
        break;
      case "load":
        await loadModule(request.module, context.assets);
        break;
      case "openWriter":
        await output.openWriter(request.to, request.description);
        break;
      case "write":
        await output.write(request.to, request.bytes);
        break;
      case "rows":
      case "block":
        await output.deliver(request);
        break;
      case "reference": {
        const keys = await context.request<ArrayBuffer | undefined>(request);
        callEngine(() => job.push(new Uint8Array(keys ?? new ArrayBuffer())));
        break;
      }
      case "done": {
        const { report, refusal } = request;
        const files = await output.finish(!!refusal);
        await progress.finish(report);
        return { report, refusal, ...files };
      }
      case "failed":
        // A corrupt archive yields invalid text before its checksum fails, so the checksum is verified first.
        if (request.code === "encoding" || request.code === "not-csv") await input.verifyLastFile();
        throw new PreflightError(request.code, request.message, { details: request.details });
      default: {
        const json = await context.request<string | undefined>(copyRequest(request));
        if (json !== undefined) callEngine(() => job.reply(json));
      }
    }
  }
}
