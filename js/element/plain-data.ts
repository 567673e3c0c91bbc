/** Detects changes to the app's settings. Functions and class instances are compared by identity. */

function isPlain(value: unknown): value is Record<string, unknown> {
  if (Array.isArray(value)) return true;
  // A Standard Schema may be a plain object, and may refer to itself.
  return (
    value instanceof Object && Object.getPrototypeOf(value) === Object.prototype && !("~standard" in value)
  );
}

/** Returns a deep copy, since the app may mutate its object and assign it again. */
export function clonePlainData<Value>(value: Value): Value {
  if (value instanceof URL) return new URL(value) as Value;
  if (!isPlain(value)) return value;
  if (Array.isArray(value)) return value.map(clonePlainData) as Value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, clonePlainData(item)])) as Value;
}

/** Frameworks assign a new but equal object on each render, which must not start a check. */
export function isEqual(one: unknown, other: unknown): boolean {
  if (Object.is(one, other)) return true;
  if (!isPlain(one) || !isPlain(other)) return false;
  const [keys, otherKeys] = [Object.keys(one), Object.keys(other)];
  return (
    keys.length === otherKeys.length &&
    keys.every((key, index) => key === otherKeys[index] && isEqual(one[key], other[key]))
  );
}
