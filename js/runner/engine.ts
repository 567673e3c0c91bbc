// Each running job has its own engine instance. A crash is isolated to that job, and the memory,
// which cannot shrink, is released with the instance.

import { getErrorMessage, PreflightError } from "../error.ts";
import { createGlue } from "../generated/engine-factory.js";
import { host } from "../host/index.ts";

/** An instance up to this size is reused, as instantiation dominates the run time for a small file. */
const MAX_IDLE_BYTES = 48 << 20;

export interface Engine {
  glue: ReturnType<typeof createGlue>;
  memory: WebAssembly.Memory;
}

let idleEngine: Engine | undefined;

export function acquireEngine(module: WebAssembly.Module): Engine {
  const engine = idleEngine;
  idleEngine = undefined;
  if (engine) return engine;
  const glue = createGlue();
  // The glue's async initializer references a `Response`, which makes Node load its whole HTTP client.
  return { glue, memory: glue.initSync({ module }).memory };
}

/** Only for an engine that did not crash. */
export function releaseEngine(engine: Engine) {
  if (engine.memory.buffer.byteLength <= MAX_IDLE_BYTES) idleEngine = engine;
}

/** A failed allocation traps like a panic. It is assumed if the memory cannot double, as for a growing hash table. */
export function toCrashError({ memory }: Engine, error: unknown): unknown {
  try {
    if (error instanceof WebAssembly.RuntimeError) memory.grow(memory.buffer.byteLength >>> 15);
    return error;
  } catch {
    const hint = "Split the file, or check fewer columns for unique values.";
    return new PreflightError("limit", `There is not enough memory to check this file. ${hint}`, {
      details: { limit: "memory" },
    });
  }
}

/** JSON in, JSON out. */
export function computeOutputSchema(glue: Engine["glue"], schema: string): string {
  try {
    return glue.outputSchema(schema, host);
  } catch (error) {
    throw new PreflightError(
      error instanceof WebAssembly.RuntimeError ? "internal" : "schema",
      getErrorMessage(error),
    );
  }
}
