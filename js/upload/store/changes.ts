// Change notifications between tabs. A message has no payload, so it reveals nothing about a scope.

const CHANNEL_NAME = "csv-preflight:imports";

export function broadcastChange(): void {
  const channel = new BroadcastChannel(CHANNEL_NAME);
  channel.postMessage(null);
  channel.close();
}

/** Calls `listener` after any tab has changed a job or ended an upload. Returns a function that unsubscribes. */
export function watchImports(listener: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL_NAME);
  channel.onmessage = () => listener();
  return () => channel.close();
}
