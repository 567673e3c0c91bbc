import type { Bytes } from "./messages.ts";

const MIN_FREED_BYTES = 1 << 16;

let closedPort: MessagePort | undefined;

/**
 * Frees `bytes` immediately, by transferring them to a closed port. The garbage collector would let 100 MB accumulate,
 * and `buffer.transfer(0)` is worse: in Chromium it frees nothing, and hides the memory from the collector.
 */
export function freeBuffer(bytes: Bytes) {
  if (bytes.length < MIN_FREED_BYTES || bytes.length !== bytes.buffer.byteLength) return;
  if (!closedPort) {
    const { port1, port2 } = new MessageChannel();
    port2.close();
    closedPort = port1;
  }
  closedPort.postMessage(null, [bytes.buffer]);
}
