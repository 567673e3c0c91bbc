// Splits the options into those that stay with the app and the plain ones, which the engine checks.

import { getErrorMessage, PreflightError } from "../error.ts";
import type { Call } from "../generated/engine.js";
import { writesOutput } from "../shared/messages.ts";
import { checkKnownOptions, FUNCTION, integerFrom, type Rule, SIGNAL } from "../shared/option-rules.ts";
import type { Options } from "../types.ts";
import { toJson } from "./json.ts";

/** Replaces `Infinity` in the engine's 32-bit counts. */
const MAX_U32 = 2 ** 32 - 1;

const isFunction = (value: unknown) => typeof value === "function";
const isText = (value: unknown) => typeof value === "string" && value !== "";
const isPassphrase = (value: unknown) => isText(Object(value).passphrase);
const isRecord = (value: unknown) => Object.prototype.toString.call(value) === "[object Object]";
const isOneOrMore = (value: unknown, test: (item: unknown) => boolean) => {
  const items = [value].flat();
  return items.length > 0 && items.every(test);
};

/** The options that never reach the engine: what each must be, and a test of that. */
const CALLER_OPTIONS: Record<string, Rule> = {
  converters: [
    "a function, or an object of functions",
    (value) => isFunction(value) || (isRecord(value) && Object.values(Object(value)).every(isFunction)),
  ],
  rowSchema: [
    "a Standard Schema, such as z.object({…})",
    (value) => isFunction(Object(value)["~standard"]?.validate),
  ],
  checkRows: FUNCTION,
  checkRowsBatchSize: integerFrom(1),
  references: ["an object of sources by resource name", isRecord],
  to: [
    "a WritableStream that is not locked",
    (value) => isFunction(Object(value).getWriter) && !Object(value).locked,
  ],
  compress: ['"gzip"', (value) => value === "gzip"],
  encryptTo: [
    "one or more age recipients, or { passphrase }",
    (value) => isOneOrMore(value, isText) || isPassphrase(value),
  ],
  decryptWith: [
    "one or more age identities, or a passphrase",
    (value) =>
      isOneOrMore(value, (one) => isText(one) || isPassphrase(one) || Object(one).type === "private"),
  ],
  onProgress: FUNCTION,
  signal: SIGNAL,
  log: FUNCTION,
};

/** The options that this verb uses. One set can serve every verb, so the others ignore what only `convert` needs. */
export function checkOptions(appOptions: unknown, call: Call): Options {
  if (appOptions != null && !isRecord(appOptions)) {
    throw new PreflightError("options", "The options must be an object, such as { schema }.");
  }
  const options: Record<string, unknown> = { ...(appOptions as object) };
  if (!writesOutput(call)) options.to = undefined;
  for (const name in CALLER_OPTIONS) options[name] ??= undefined;
  checkKnownOptions(options, CALLER_OPTIONS);
  return options;
}

export function describeCall(call: Call, { headerCase, converters, log }: Options): Call {
  return {
    renamesHeaders: isFunction(headerCase),
    convertsAll: isFunction(converters),
    converts: isFunction(converters) ? [] : Object.keys(converters ?? {}),
    logs: !!log,
    ...call,
  };
}

/** The options that the runner applies, as copies that can be posted: a framework's reactive objects can't. */
export function copyRunnerOptions({ glob, format, compress, encryptTo, decryptWith }: Options) {
  const copy = <Value>(value: Value): Value =>
    (Array.isArray(value)
      ? value.map(copy)
      : isPassphrase(value)
        ? { passphrase: Object(value).passphrase }
        : value) as Value;
  // The engine rejects any other value by the option's name.
  const text = <Value>(value: Value) => (typeof value === "string" ? value : undefined);
  return {
    glob: text(glob),
    format: text(format),
    compress,
    encryptTo: copy(encryptTo),
    decryptWith: copy(decryptWith),
  };
}

/** JSON of the plain options. */
export function serializeSettings(options: Options): string {
  const clampInfinity = (values: object) =>
    Object.fromEntries(
      Object.entries(values).map(([name, value]) => [name, value === Infinity ? MAX_U32 : value]),
    );
  const plain = clampInfinity(options);
  for (const name in CALLER_OPTIONS) plain[name] = undefined;
  if (isFunction(plain.headerCase)) plain.headerCase = undefined;
  if (isRecord(plain.limits)) plain.limits = clampInfinity(plain.limits);
  try {
    // JSON would drop a function and empty a Map or Set. The engine rejects the placeholder by the option's name.
    return toJson(plain, (value) =>
      isFunction(value) || value instanceof Map || value instanceof Set ? [[]] : value,
    );
  } catch (cause) {
    if (cause instanceof RangeError)
      throw new PreflightError("limit", "The schema or another option has too many levels. Flatten it.");
    const [problem] = getErrorMessage(cause).split("\n");
    throw new PreflightError("options", `The options must be plain data: ${problem}.`);
  }
}
