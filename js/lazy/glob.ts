import picomatch from "picomatch/posix.js";
import { createOptionError } from "../error.ts";
import { escapeGroups } from "../shared/glob.ts";

/** A pattern with no slash matches a file's name at any depth. Case is ignored, since old systems write `DATA.CSV`. */
export function compile(glob: string): (path: string) => boolean {
  try {
    return picomatch(escapeGroups(glob), { nocase: true, dot: true, basename: !glob.includes("/") });
  } catch {
    throw createOptionError("glob", 'must be a pattern, such as "*.csv".');
  }
}
