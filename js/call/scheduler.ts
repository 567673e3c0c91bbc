import { platform } from "#platform";

/** Awaited between units of work on the app's thread, to yield to the event loop. */
export const yieldIfDue = () => platform.yieldIfDue();
