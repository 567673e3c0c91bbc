// The translations of `crates/schemas`. Each takes JSON and returns text.

import { PreflightError } from "../error.ts";
import { generateCode, initSync, translateJsonSchema } from "../generated/schemas.js";

const TRANSLATIONS = { generateCode, translateJsonSchema };

export function translateSchema(
  module: WebAssembly.Module,
  name: keyof typeof TRANSLATIONS,
  json: string,
): string {
  initSync({ module });
  try {
    return TRANSLATIONS[name](json);
  } catch (error) {
    throw typeof error === "string" ? new PreflightError("schema", error) : error;
  }
}
