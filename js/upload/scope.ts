import type { Rule } from "../shared/option-rules.ts";

/** A numeric ID is the same scope as its decimal string. */
export type Scope = string | number | bigint;

export const SCOPE_RULE: Rule = [
  "a string or a number",
  (value) => typeof value === "string" || typeof value === "bigint" || Number.isFinite(value),
];
