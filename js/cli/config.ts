// `--config`: a module whose exports are options, so that the command line can run the app's own functions.

import { access } from "node:fs/promises";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { getErrorMessage } from "../error.ts";
import type { Options } from "../index.ts";
import { createUsageError } from "./flags.ts";
import { describeSystemError } from "./system-error.ts";

/** The options are the default export or, without one, the named exports. The default export may also be a schema. */
export async function loadConfig(path: string | undefined): Promise<Options> {
  if (path === undefined) return {};
  await access(path).catch((cause) => {
    throw createUsageError(`Could not read --config ${path}: ${describeSystemError(cause)}.`);
  });
  const config = await import(pathToFileURL(resolve(path)).href)
    .then((module) => ("default" in module ? module.default : { ...module }))
    .catch((cause) => {
      throw createUsageError(`Could not load --config ${path}: ${getErrorMessage(cause)}`);
    });
  if (Object(config)["~standard"] || Array.isArray(config?.fields)) return { schema: config };
  if (typeof config !== "object" || !config || Array.isArray(config) || Object.keys(config).length === 0)
    throw createUsageError(`--config ${path} must export options, as in: export default { schema };`);
  return config;
}
