/** Well under the 50 ms at which a page counts as blocked, since the app's own work shares the task. */
const TIME_SLICE_MS = 10;

/**
 * Creates a function to await between units of work. It yields to the event loop when the time slice is used up,
 * and otherwise returns `undefined`. All jobs on a thread share one, so the slice bounds their total time.
 */
export function createYieldIfDue(yieldToEventLoop: () => Promise<void>): () => Promise<void> | undefined {
  let deadline = 0;
  let lastYield: Promise<void> | undefined;
  return function yieldIfDue(): Promise<void> | undefined {
    if (!lastYield && performance.now() < deadline) return;
    const ownYield = (lastYield ?? Promise.resolve()).then(yieldToEventLoop);
    lastYield = ownYield;
    return ownYield.then(() => {
      if (lastYield === ownYield) lastYield = undefined;
      deadline = performance.now() + TIME_SLICE_MS;
    });
  };
}
