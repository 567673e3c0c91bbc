import { PreflightError } from "../error.ts";
import type { Options } from "../types.ts";
import { toJson } from "./json.ts";
import { markHandled } from "./ownership.ts";

/** Runs the function `headerCase`, and returns the JSON that the engine asked for. */
export function renameHeaders(headers: string[], { headerCase }: Options): string {
  const names = headers.map((header, index) => {
    const name = typeof headerCase === "function" && headerCase(header, index);
    if (typeof name === "string") return name;
    markHandled(name);
    throw new PreflightError(
      "options",
      `The function "headerCase" must return a string, but did not for "${header}".`,
    );
  });
  return toJson(names);
}
