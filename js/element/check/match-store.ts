/** Reads and writes the list of stored matchings. A store that fails or does not respond never blocks an import. */

/** `localStorage`, or the app's replacement. Both methods may return a promise. */
export interface MatchStore {
  /** Returns what `set` was last given for `key`; `null` or `undefined` if there is nothing. */
  get(key: string): string | null | undefined | PromiseLike<string | null | undefined>;
  set(key: string, value: string): unknown;
}

/** Format version 1. `values` and `omitted` are optional, and a value of `columns` may be a formula. */
export interface StoredEntry {
  /** The schema's field names and the file's column names, each as JSON. */
  fields: string;
  header: string;
  columns?: unknown;
  omitted?: unknown;
  values?: unknown;
}

const KEY = "csv-preflight:matches";
const VERSION = 1;
const MAX_ENTRIES = 50;
const TIMEOUT_MS = 3000;

const LOCAL_STORE: MatchStore = {
  get: (key) => localStorage.getItem(key),
  set: (key, value) => localStorage.setItem(key, value),
};

/** Updates are read-modify-write, so they run in order, and a read waits for them. */
let lastUpdate: Promise<void> = Promise.resolve();
let latestWriter: unknown;

/** Returns no entries if `store` fails. */
export function loadEntries(store = LOCAL_STORE): Promise<StoredEntry[]> {
  return withTimeout(lastUpdate.then(() => readEntries(store))).catch((error) => {
    logFailure(store, error);
    return [];
  });
}

/** Writes nothing if the read fails, since that would delete the other entries. */
export function updateEntries(
  store = LOCAL_STORE,
  update: (entries: StoredEntry[]) => Promise<StoredEntry[]>,
): void {
  lastUpdate = lastUpdate.then(() => {
    const write = async () => {
      const entries = (await update(await readEntries(store))).slice(0, MAX_ENTRIES);
      // After a timeout, a later update may have been written meanwhile.
      if (latestWriter === write) await store.set(KEY, JSON.stringify({ version: VERSION, entries }));
    };
    latestWriter = write;
    return withTimeout(write().catch((error) => logFailure(store, error))).catch(() => {});
  });
}

async function readEntries(store: MatchStore): Promise<StoredEntry[]> {
  const value = await store.get(KEY);
  try {
    // A store that is backed by a JSON column or `response.json()` returns the parsed value.
    const { version, entries } = typeof value === "string" ? JSON.parse(value) : Object(value);
    return version === VERSION ? entries.filter((entry: unknown) => entry instanceof Object) : [];
  } catch {
    // The value is not a list of matchings, so the user is asked again.
    return [];
  }
}

function withTimeout<Value>(promise: Promise<Value>): Promise<Value> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => reject(new Error(`No response within ${TIMEOUT_MS} ms.`)), TIMEOUT_MS);
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

/** A blocked or full `localStorage` is the user's setting, not the app's error. */
function logFailure(store: MatchStore, error: unknown): void {
  if (store !== LOCAL_STORE) console.error("<csv-preflight>: matchStore failed:", error);
}
