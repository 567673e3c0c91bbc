// In a browser, all jobs run in one worker, which the first of them starts.

import { bundledAssets } from "../../generated/assets.ts";
import type { Platform } from "../../shared/messages.ts";
import { createYieldIfDue } from "../../shared/scheduler.ts";
import { Connection } from "./connection.ts";
import { yieldToEventLoop } from "./event-loop.ts";
import { launchWorker } from "./launch.ts";

let assetsUrl: string | undefined;
/** The first accepts new jobs. A second is on standby to replace it. */
let connections: Connection[] = [];

function getActiveConnection(): Connection {
  connections = connections.filter(({ isRetired }) => !isRetired);
  connections[0] ??= new Connection(launchWorker(assetsUrl));
  return connections[0];
}

/** Starts the next worker early, so that repeated cancellations (as during edits) never wait for one. */
function startSuccessor(active: Connection) {
  if (active.isRetired || !active.needsSuccessor || connections.length > 1) return;
  const successor = new Connection(launchWorker(assetsUrl));
  connections.push(successor);
  // Any task makes it fetch the engine. No call has job id 0, so the result is ignored.
  successor.send({ job: 0, schema: '{"fields":[{"name":"a"}]}' });
}

const browserPlatform: Platform = {
  postsBlobs: true,
  yieldToEventLoop,
  yieldIfDue: /* @__PURE__ */ createYieldIfDue(yieldToEventLoop),
  connect(job, receive) {
    const connection = getActiveConnection();
    connection.receivers.set(job, receive);
    return (message) => {
      connection.send(message);
      if ("cancel" in message) startSuccessor(connection);
    };
  },
  setAssetsUrl(url) {
    assetsUrl = `${url}`.replace(/\/?$/, "/");
    for (const connection of connections) connection.retire();
  },
};

/** Jest resolves the `browser` condition under jsdom, which runs in Node and has no `Worker`. */
function selectPlatform(): Platform {
  const nodeModule = typeof Worker === "undefined" && globalThis.process?.getBuiltinModule?.("node:module");
  if (!nodeModule) return browserPlatform;
  return nodeModule.createRequire(bundledAssets["engine.wasm"]().href)("../node/platform.cjs").platform;
}

export const platform = /* @__PURE__ */ selectPlatform();
