// Writes the log entries of one call.

import type { Report, Settings } from "../generated/engine.js";
import type { Log, LogEntry, LogStep } from "../log-entry.ts";
import { yieldIfDue } from "./scheduler.ts";

/** The steps of a call run concurrently, so they start and end together. */
export function createCallLogger(log: Log, writesOutput: boolean) {
  const steps: LogStep[] = ["read", "repair", "validate", ...(writesOutput ? (["convert"] as const) : [])];
  const write = async (entry: Omit<LogEntry, "time">) => {
    await yieldIfDue();
    await log({ time: new Date().toISOString(), ...entry });
  };
  return {
    async start(settings: Settings) {
      for (const step of steps) await write({ step, event: "start", settings });
    },
    async diagnostics({ issues, repairs }: Pick<Report, "issues" | "repairs">) {
      for (const repair of repairs) await write({ step: "repair", event: "repair", repair });
      for (const issue of issues) await write({ step: "validate", event: "issue", issue });
    },
    async end({ settings, counts }: Report) {
      for (const step of steps) await write({ step, event: "end", settings, counts });
    },
    error(code: string, message: string, report?: Report) {
      const summary = report && { settings: report.settings, counts: report.counts };
      return write({
        step: report ? "validate" : "read",
        event: "error",
        error: { code, message },
        ...summary,
      });
    },
  };
}
