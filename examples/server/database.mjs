// PostgreSQL, or PGlite (PostgreSQL compiled to WebAssembly), behind `transaction(callback)` and `close()`.
// `callback` receives an object with `query(sql, parameters)`.

import { closeSync, mkdirSync, openSync, readFileSync } from "node:fs";
import { join } from "node:path";

const TABLES_SQL = readFileSync(new URL("tables.sql", import.meta.url), "utf8");

export function openDatabase({ url, directory }) {
  return url ? openPostgres(url) : openPglite(directory);
}

async function openPglite(directory) {
  const { PGlite } = await import("@electric-sql/pglite");
  const lockDescriptor = await lockDirectory(directory);
  const database = await PGlite.create(directory);
  await database.exec(TABLES_SQL);
  return {
    transaction: (callback) => database.transaction(callback),
    close: () => database.close().finally(() => closeSync(lockDescriptor)),
  };
}

/**
 * PGlite does not lock its directory, and two processes would corrupt it. Unlike a PID file, this lock is
 * released by the operating system when its process dies.
 */
async function lockDirectory(directory) {
  const { tryLock } = await import("fs-native-extensions");
  mkdirSync(directory, { recursive: true });
  const descriptor = openSync(join(directory, "server.lock"), "a");
  if (tryLock(descriptor)) return descriptor;
  closeSync(descriptor);
  throw new Error(`${directory} is locked by another server. Stop that server, or set another DATA_DIR.`);
}

async function openPostgres(connectionString) {
  const { Pool } = await import("pg");
  const pool = new Pool({ connectionString });
  // A broken connection fails its query and is replaced. Without a listener it would also end the process.
  pool.on("error", () => {});
  pool.on("connect", (client) => client.on("error", () => {}));
  // Concurrent `create table if not exists` statements conflict, so servers take turns.
  await pool.query(`select pg_advisory_xact_lock(hashtext('create tables')); ${TABLES_SQL}`);
  return {
    async transaction(callback) {
      const client = await pool.connect();
      try {
        await client.query("begin");
        const result = await callback(client);
        await client.query("commit");
        client.release();
        return result;
      } catch (error) {
        // Closing the connection rolls back, even if it can no longer send `rollback`.
        client.release(true);
        throw error;
      }
    },
    close: () => pool.end(),
  };
}
