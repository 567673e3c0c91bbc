// The entry of a worker thread. It is bundled into one file, and `workerData` has the URLs of the other assets.

import { type MessagePort, parentPort, workerData } from "node:worker_threads";
import { createRunner } from "../../runner/runner.ts";
import { getTransferList } from "../../shared/transfer.ts";
import { createEnvironment } from "./environment.ts";

const port = parentPort as MessagePort;
port.on(
  "message",
  createRunner(createEnvironment(workerData), (message) =>
    port.postMessage(message, getTransferList(message)),
  ),
);
