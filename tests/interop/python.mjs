// Runs the Python scripts beside it, with the packages of requirements.txt.

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { setUpPythonPackages } from "../../scripts/lib/test-programs.mjs";

/** What the script prints, as JSON, when it is given `input` as JSON. */
export function runPython(script, input) {
  const printed = execFileSync("python3", ["-B", fileURLToPath(new URL(script, import.meta.url))], {
    input: JSON.stringify(input),
    env: { ...process.env, PYTHONPATH: setUpPythonPackages(), PYTHONUTF8: "1" },
    maxBuffer: 1 << 26,
  });
  return JSON.parse(printed);
}
