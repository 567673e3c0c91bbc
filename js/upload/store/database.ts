import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import { UploadError } from "../error.ts";
import { broadcastChange } from "./changes.ts";
import { DATABASE_NAME, FORMAT_VERSION, type Stores } from "./format.ts";

const STORES = ["jobs", "drafts", "ledgers", "values"] as const;

export type ReadTransaction = IDBPTransaction<Stores, typeof STORES, "readonly" | "readwrite">;
export type WriteTransaction = IDBPTransaction<Stores, typeof STORES, "readwrite">;

let connection: Promise<IDBPDatabase<Stores>> | undefined;

export function requireSupport(): void {
  if (globalThis.indexedDB && globalThis.navigator?.locks && globalThis.crypto?.subtle) return;
  throw new UploadError(
    "unsupported",
    "Staging needs IndexedDB and Web Locks. Use a current browser, on a page served over HTTPS or from localhost.",
  );
}

function connect(): Promise<IDBPDatabase<Stores>> {
  const resetConnection = () => {
    connection = undefined;
  };
  connection ??= openDB<Stores>(DATABASE_NAME, FORMAT_VERSION, {
    upgrade(database) {
      for (const store of STORES) database.createObjectStore(store);
    },
    // An open connection would block another tab that upgrades or deletes the database.
    blocking(_version, _requestedVersion, event) {
      (event.target as IDBDatabase).close();
      resetConnection();
    },
    terminated: resetConnection,
  }).catch((error) => {
    resetConnection();
    throw error;
  });
  return connection;
}

/** Runs `work` on one consistent view. It may await nothing but requests of that transaction. */
export function runReadTransaction<T>(work: (transaction: ReadTransaction) => Promise<T>): Promise<T> {
  return runTransaction((database) => database.transaction(STORES, "readonly"), work);
}

/** Like `runReadTransaction`, and atomic. `"strict"` durability also waits until the data is flushed to disk. */
export async function runWriteTransaction<T>(
  work: (transaction: WriteTransaction) => Promise<T>,
  durability: IDBTransactionDurability = "relaxed",
): Promise<T> {
  const result = await runTransaction(
    (database) => database.transaction(STORES, "readwrite", { durability }),
    work,
  );
  broadcastChange();
  return result;
}

async function runTransaction<Transaction extends ReadTransaction, T>(
  begin: (database: IDBPDatabase<Stores>) => Transaction,
  work: (transaction: Transaction) => Promise<T>,
): Promise<T> {
  let transaction: Transaction | undefined;
  try {
    transaction = begin(await connect());
    const [result] = await Promise.all([work(transaction), transaction.done]);
    return result;
  } catch (error) {
    try {
      transaction?.abort();
    } catch {
      // It has already ended.
    }
    // When a transaction fails, its requests report only an `AbortError`.
    throw toUploadError(transaction?.error ?? error);
  }
}

function toUploadError(cause: unknown): unknown {
  if (!(cause instanceof DOMException)) return cause;
  if (cause.name === "QuotaExceededError") {
    const message = "This device has no room left for the import. Free some disk space, and try again.";
    return new UploadError("storage-full", message, { cause });
  }
  const message =
    cause.name === "VersionError"
      ? "A newer version of this page has stored imports in this browser. Reload the page."
      : `The browser's storage failed (${cause.message}). Check that this site may store data, and that the disk is not full.`;
  return new UploadError("storage", message, { cause });
}
