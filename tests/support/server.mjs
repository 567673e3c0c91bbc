// A static server on loopback, and functions that wait for other programs' servers.

import { randomInt } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import serveDirectory from "sirv";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** Milliseconds after which a wait counts as a hang. No busy machine should come near the default. */
export const TEST_TIMEOUT_MS = Number(process.env.TEST_TIMEOUT_MS ?? 180_000);

/** Returns a route handler that always responds with `body`. */
export function createTextHandler(body, type = "text/html; charset=utf-8") {
  return (_, response) => response.writeHead(200, { "content-type": type }).end(body);
}

/**
 * Serves each path prefix from a directory or by a `(request, response)` handler. The longest prefix wins.
 * `headers` go on every response. `requests` lists the paths that were requested.
 */
export async function startServer(routes, headers = {}) {
  const prefixes = Object.keys(routes).sort((a, b) => b.length - a.length);
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    for (const [name, value] of Object.entries(headers)) response.setHeader(name, value);
    const prefix = prefixes.find((it) => request.url.startsWith(it));
    if (prefix === undefined) return response.writeHead(404).end();
    if (typeof routes[prefix] === "function") return routes[prefix](request, response);
    request.url = request.url.slice(prefix.length - 1);
    serveDirectory(routes[prefix], { dev: true })(request, response);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    url: `http://127.0.0.1:${server.address().port}`,
    requests,
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/**
 * Returns a free port, for a program that cannot choose its own. The port is below the ephemeral range,
 * so that no other connection takes it before the program starts, or while it restarts.
 */
export function findFreePort() {
  return waitUntil(async () => {
    const port = randomInt(20_000, 32_000);
    const server = createServer();
    await once(server.listen(port, "127.0.0.1"), "listening");
    await once(server.close(), "close");
    return port;
  });
}

/** Calls `attempt` until it does not throw, for at most `TEST_TIMEOUT_MS`. */
export async function waitUntil(attempt) {
  for (const deadline = Date.now() + TEST_TIMEOUT_MS; ;) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await new Promise((resolve) => setTimeout(resolve, 100));
    }
  }
}

/** Resolves to the match, once `child` has written `pattern` on `stream`. */
export function waitForOutput(child, stream, pattern) {
  return new Promise((resolve, reject) => {
    let text = "";
    stream.on("data", (chunk) => {
      text += chunk;
      if (pattern.test(text)) resolve(text.match(pattern));
    });
    child.once("close", () => reject(new Error(`${child.spawnfile} stopped before it was ready.\n${text}`)));
  });
}
