// A PostgreSQL server for one test, on loopback, with a temporary data directory.

import { execFileSync, spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import {
  chownSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { findExecutable } from "../../scripts/lib/shell.mjs";
import { findFreePort, waitForOutput } from "./server.mjs";

const DEBIAN_DIRECTORY = "/usr/lib/postgresql";

/** Resolves to `{ url, binDirectory, stop }` once it accepts connections. `binDirectory` contains `psql`. */
export async function startPostgres() {
  const binDirectory = findBinDirectory();
  const directory = mkdtempSync(join(tmpdir(), "csv-preflight-postgres-"));
  // PostgreSQL refuses to run as root.
  const getNobodyId = (flag) => Number(execFileSync("id", [flag, "nobody"]));
  const user = process.getuid?.() === 0 ? { uid: getNobodyId("-u"), gid: getNobodyId("-g") } : undefined;
  if (user) chownSync(directory, user.uid, user.gid);
  const options = { cwd: directory, env: { ...process.env, LC_ALL: "C" }, ...user };

  const password = randomUUID();
  writeFileSync(join(directory, "password"), password);
  const initdbArguments = [
    "-D",
    "data",
    "-U",
    "postgres",
    "-A",
    "md5",
    "--pwfile=password",
    "-E",
    "UTF8",
    "--no-sync",
  ];
  execFileSync(join(binDirectory, "initdb"), initdbArguments, { ...options, stdio: "pipe" });

  const port = await findFreePort();
  const serverArguments = ["-D", "data", "-h", "127.0.0.1", "-p", `${port}`, "-k", "", "-c", "fsync=off"];
  const server = spawn(join(binDirectory, "postgres"), serverArguments, {
    ...options,
    stdio: ["ignore", "ignore", "pipe"],
  });
  const exited = once(server, "exit");
  process.once("exit", () => server.kill("SIGQUIT"));
  await waitForOutput(server, server.stderr, /ready to accept connections/);
  return {
    url: `postgres://postgres:${password}@127.0.0.1:${port}/postgres`,
    binDirectory,
    async stop() {
      server.kill("SIGINT");
      await exited;
      rmSync(directory, { recursive: true, force: true });
    },
  };
}

function findBinDirectory() {
  const initdb = findExecutable("initdb");
  if (initdb) return dirname(realpathSync(initdb));
  const versions = existsSync(DEBIAN_DIRECTORY) ? readdirSync(DEBIAN_DIRECTORY).sort((a, b) => b - a) : [];
  const binDirectory = versions
    .map((it) => join(DEBIAN_DIRECTORY, it, "bin"))
    .find((it) => existsSync(join(it, "initdb")));
  if (!binDirectory)
    throw new Error("PostgreSQL is not installed. `npm test` installs it, or put its initdb on PATH.");
  return binDirectory;
}
