// Builds the package and the demo, and serves the demo. PORT sets the port.

import { createServer } from "node:http";
import { demoDirectory } from "./build-demo.mjs";

// Imported dynamically, because the build installs it.
const { default: serveDirectory } = await import("sirv");

const server = createServer(serveDirectory(demoDirectory, { dev: true }));
server.on("listening", () => console.log(`The demo is at http://localhost:${server.address().port}/`));
server.once("error", (error) => {
  if (error.code !== "EADDRINUSE" || process.env.PORT) throw error;
  server.listen(0, "127.0.0.1");
});
server.listen(Number(process.env.PORT ?? 8080), "127.0.0.1");
