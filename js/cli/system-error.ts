import { getSystemErrorMap } from "node:util";
import { getErrorMessage } from "../error.ts";

/** Describes a failed system call without its path, which may be that of a temporary file. */
export function describeSystemError(error: unknown): string {
  return getSystemErrorMap().get(Object(error).errno)?.join(": ") ?? getErrorMessage(error);
}
