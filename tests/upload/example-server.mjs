// The example server as a child process, on either database.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { openDatabase } from "../../examples/server/database.mjs";
import { createTemporaryDirectory } from "../support/packed.mjs";
import { startPostgres } from "../support/postgres.mjs";
import { findFreePort, root, waitForOutput } from "../support/server.mjs";

export const DATABASES = ["PGlite", "PostgreSQL"];

export function spawnExampleServer(environment, stderr = "pipe") {
  return spawn(process.execPath, [join(root, "examples/server/server.mjs")], {
    env: { ...process.env, DATABASE_URL: "", ...environment },
    stdio: ["ignore", "pipe", stderr],
  });
}

export async function startExampleServer(t, kind) {
  const postgres = kind === "PostgreSQL" ? await startPostgres() : undefined;
  const directory = createTemporaryDirectory();
  const port = await findFreePort();
  const url = `http://127.0.0.1:${port}`;
  let child;

  async function start() {
    child = spawnExampleServer({ PORT: port, DATA_DIR: directory, DATABASE_URL: postgres?.url ?? "" }, 2);
    await waitForOutput(child, child.stdout, /Listening/);
  }

  /** Sends SIGKILL, so no cleanup runs. */
  async function kill() {
    if (child.kill("SIGKILL")) await once(child, "exit");
  }

  /** Processes the staged rows and returns each query's rows. It kills the server, which holds PGlite's lock. */
  async function inspect(...queries) {
    await fetch(`${url}/process`, { method: "POST" });
    await kill();
    const database = await openDatabase({ url: postgres?.url, directory });
    const results = [];
    for (const sql of queries) results.push((await database.transaction((it) => it.query(sql))).rows);
    await database.close();
    return results;
  }

  t.after(async () => {
    await kill();
    await postgres?.stop();
  });
  await start();
  return { url, port, directory, start, kill, inspect };
}
