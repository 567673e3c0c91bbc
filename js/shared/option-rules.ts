// Checks the options that the engine never sees.

import { createOptionError, PreflightError } from "../error.ts";

/** A description of the expected value, and its predicate. */
export type Rule = [expected: string, test: (value: unknown) => boolean];

export const BOOLEAN: Rule = ["true or false", (it) => typeof it === "boolean"];
export const FUNCTION: Rule = ["a function", (it) => typeof it === "function"];
export const SIGNAL: Rule = ["an AbortSignal", (it) => typeof Object(it).addEventListener === "function"];

/** `Infinity` stands for no bound. */
export function integerFrom(minimum: number): Rule {
  const test = (it: unknown) => it === Infinity || (Number.isInteger(it) && (it as number) >= minimum);
  return [`a whole number from ${minimum}`, test];
}

export function oneOf(...choices: readonly string[]): Rule {
  return [choices.map((it) => `"${it}"`).join(" or "), (it) => choices.includes(it as string)];
}

/** Checks the options that have a rule. */
export function checkKnownOptions(options: object, rules: Record<string, Rule>): void {
  for (const [name, [expected, test]] of Object.entries(rules)) {
    const value = (options as Record<string, unknown>)[name];
    if (value !== undefined && !test(value)) {
      throw createOptionError(name, `must be ${expected}.`);
    }
  }
}

/** Also rejects an option that has no rule. */
export function checkAllOptions(options: object, rules: Record<string, Rule>): void {
  const known = Object.keys(rules);
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new PreflightError("options", `"${unknown}" is unknown. The options are ${known.join(", ")}.`);
  }
  checkKnownOptions(options, rules);
}
