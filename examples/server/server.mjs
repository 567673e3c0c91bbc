// Receives the batches that csv-preflight/upload sends, and applies each exactly once.
//
//   node examples/server/server.mjs                            on PGlite, in DATA_DIR or examples/server/data
//   DATABASE_URL=postgres://… node examples/server/server.mjs  on PostgreSQL
//
// It has no authentication, so it listens on loopback only. Add your own before exposing it to a network.

import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { gunzip } from "node:zlib";
import sirv from "sirv";
import { openDatabase } from "./database.mjs";
import { HttpError } from "./http-error.mjs";
import { processRows } from "./process.mjs";
import { receiveBatch } from "./receive.mjs";

const MAX_BODY_BYTES = 4 * 1024 * 1024;

const resolvePath = (path) => fileURLToPath(new URL(path, import.meta.url));
const { PORT = 3000, DATABASE_URL, DATA_DIR = resolvePath("data") } = process.env;
const database = await openDatabase({ url: DATABASE_URL, directory: DATA_DIR }).catch((error) => {
  console.error(`Cannot open the database: ${error.message || error.code}`);
  process.exit(1);
});
const servePage = sirv(resolvePath("public"));
const serveLibrary = sirv(fileURLToPath(new URL("dist", import.meta.resolve("csv-preflight/package.json"))));

const routes = {
  async "POST /imports"(request) {
    const [, key] = request.headers["idempotency-key"]?.match(/^"?([\w-]{1,200})"?$/) ?? [];
    if (!key) throw new HttpError(400, "Send an Idempotency-Key.");
    if (!request.headers["content-type"]?.startsWith("application/x-ndjson")) {
      throw new HttpError(415, "Send application/x-ndjson.");
    }
    const result = await receiveBatch(database, key, await readBody(request));
    processRows(database).catch(console.error);
    return result;
  },
  "POST /process": async () => ({ processed: await processRows(database) }),
};

async function readBody(request) {
  const tooLarge = new HttpError(413, `A batch may have ${MAX_BODY_BYTES} bytes. Send fewer rows at a time.`);
  const chunks = [];
  let size = 0;
  // Bytes past the limit are drained, because a browser whose connection is closed never sees the 413.
  for await (const chunk of request) {
    size += chunk.length;
    if (size <= MAX_BODY_BYTES) chunks.push(chunk);
  }
  if (size > MAX_BODY_BYTES) throw tooLarge;
  const body = Buffer.concat(chunks);
  if (request.headers["content-encoding"] !== "gzip") return body;
  return promisify(gunzip)(body, { maxOutputLength: MAX_BODY_BYTES }).catch((error) => {
    throw error.code === "ERR_BUFFER_TOO_LARGE" ? tooLarge : new HttpError(400, "The body is not gzip.");
  });
}

const server = createServer(async (request, response) => {
  const route = routes[`${request.method} ${request.url.split("?")[0]}`];
  if (!route) return servePage(request, response, () => serveLibrary(request, response));
  const sendJson = (status, body) =>
    response.writeHead(status, { "Content-Type": "application/json" }).end(JSON.stringify(body));
  try {
    sendJson(200, await route(request));
  } catch (error) {
    if (error instanceof HttpError) return sendJson(error.status, { message: error.message });
    console.error(error);
    sendJson(500, { message: "The batch could not be stored." });
  }
});

// Rows may have been staged but not processed when the server last stopped.
await processRows(database);
server.on("error", async (error) => {
  console.error(`Cannot listen on PORT ${PORT}: ${error.message}`);
  await database.close();
  process.exit(1);
});
server.listen(PORT, "127.0.0.1", () => console.log(`Listening on http://127.0.0.1:${server.address().port}`));

for (const signal of ["SIGINT", "SIGTERM"]) {
  process.once(signal, () => server.close(() => database.close().finally(() => process.exit())));
}
