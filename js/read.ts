// `read`: adapts the batches that the engine pushes to an async iterator.

import { claimSource, markHandled } from "./call/ownership.ts";
import { type RowSlices, runCall } from "./call/run.ts";
import { PreflightError } from "./error.ts";
import type { Report, RowBatch } from "./generated/engine.js";
import type { AnySchema, Options, Row, Rows, Source } from "./types.ts";

/** Checks every row, and yields the accepted ones as objects, a batch at a time. */
export function read<const S extends AnySchema>(source: Source, options?: Options<S>): Rows<Row<S>> {
  // The call starts later, with the loop.
  const items = claimSource(source) as Source;
  markHandled(options?.schema);
  const loopExit = new AbortController();
  const queue: { slices: RowSlices; batch: RowBatch; release(spareBuffer?: ArrayBuffer): void }[] = [];
  let report: Promise<Report> | undefined;
  let hasEnded = false;
  let hasIterated = false;
  // A caller that awaits `report` is not consuming rows, so backpressure would deadlock.
  let appliesBackpressure = true;
  let notifyConsumer = () => {};

  function enqueue(slices: RowSlices, batch: RowBatch) {
    return new Promise<ArrayBuffer | undefined>((release) => {
      queue.push({ slices, batch, release });
      if (!appliesBackpressure) release(undefined);
      notifyConsumer();
    });
  }

  function start() {
    if (report) return report;
    report = runCall({ verb: "read" }, items, options, { rows: enqueue }, loopExit.signal).then(
      (it) => it.report,
    );
    const end = () => {
      hasEnded = true;
      notifyConsumer();
    };
    report.then(end, end);
    return report;
  }

  return {
    get report() {
      appliesBackpressure = false;
      for (const { release } of queue) release();
      return start();
    },

    async *[Symbol.asyncIterator]() {
      if (hasIterated) throw new PreflightError("options", "These rows were read already. Call read again.");
      hasIterated = appliesBackpressure = true;
      start();
      let spareBuffer: ArrayBuffer | undefined;
      try {
        while (queue.length > 0 || !hasEnded) {
          const next = queue.shift();
          if (!next) {
            await new Promise<void>((resolve) => {
              notifyConsumer = resolve;
            });
            continue;
          }
          next.release(spareBuffer);
          for await (const rows of next.slices) {
            options?.signal?.throwIfAborted();
            yield rows as Row<S>[];
          }
          spareBuffer = next.batch.numbers.buffer;
        }
        await report;
      } finally {
        queue.length = 0;
        loopExit.abort(new DOMException("The loop over the rows was left before their end.", "AbortError"));
      }
    },
  };
}
