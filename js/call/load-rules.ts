import { getErrorMessage, PreflightError } from "../error.ts";

/** Whether the engine can take `schema` as it is, with no help from `rules/`. */
export function isPlainTableSchema(schema: unknown): boolean {
  const { fields, jsonRules, "~standard": standard } = Object(schema);
  return !!fields && !jsonRules && !standard;
}

export function loadRules() {
  return import("./rules/index.ts").catch((cause) => {
    const message = `csv-preflight could not load a script (${getErrorMessage(cause)}). Check the connection.`;
    throw new PreflightError("internal", message, { cause });
  });
}
