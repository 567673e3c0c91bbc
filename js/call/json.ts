// JavaScript values as JSON that the engine can read.

const NON_FINITE: Record<string, string> = { NaN: "NaN", Infinity: "INF", "-Infinity": "-INF" };

/** Formats a bigint or non-finite number as `convert` does. Returns `undefined` for any other value. */
export function formatNonJsonNumber(value: unknown): string | undefined {
  if (typeof value === "bigint") return String(value);
  return typeof value === "number" && !Number.isFinite(value) ? NON_FINITE[value] : undefined;
}

/** A lone surrogate has no UTF-8 encoding, so it becomes U+FFFD, as it does in a Blob. */
export function replaceLoneSurrogates(json: string): string {
  return json.replace(/\\(?:\\|ud[89a-f]..)/g, (found) => (found.length > 2 ? "\ufffd" : found));
}

export function toJson(value: unknown, replace = (item: unknown) => item): string {
  return replaceLoneSurrogates(
    JSON.stringify(value, (_, item) => formatNonJsonNumber(item) ?? replace(item)) ?? "null",
  );
}
