// Builds the package and runs every test. Given paths, it runs only the JavaScript tests under them.
// TEST_TIMEOUT_MS sets the timeout of each wait in the browser tests.

import { parseArgs } from "node:util";
import "./build.mjs";
import { setUpRust } from "./lib/setup.mjs";
import { listFiles, runCommand } from "./lib/shell.mjs";
import { setUpTestPrograms } from "./lib/test-programs.mjs";

const { positionals: paths } = parseArgs({ options: { quick: { type: "boolean" } }, allowPositionals: true });
const files = listFiles("tests").filter(
  (file) => file.endsWith(".test.mjs") && (paths.length === 0 || paths.some((path) => file.startsWith(path))),
);

setUpTestPrograms();
if (paths.length === 0) {
  setUpRust();
  runCommand("cargo", ["test", "--workspace"], { stdio: "inherit" });
  // The optional features. The run above tests the build without them.
  runCommand("cargo", ["test", "--workspace", "--all-features", "--test", "engine", "libraries"], {
    stdio: "inherit",
  });
}
runCommand(process.execPath, ["--test", "--test-reporter=spec", ...files], { stdio: "inherit" });
