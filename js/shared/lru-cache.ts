/** Creates a function that calls `load` unless `key` is among the `capacity` most recently used. */
export function createLruCache<Value>(
  capacity: number,
): (key: unknown, load: () => Promise<Value>) => Promise<Value> {
  const entries = new Map<unknown, Promise<Value>>();
  return (key, load) => {
    const value = entries.get(key) ?? load();
    entries.delete(key);
    entries.set(key, value);
    if (entries.size > capacity) entries.delete(entries.keys().next().value);
    return value;
  };
}
