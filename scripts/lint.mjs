// Checks the format of all code, and lints it. The build checks the types.

import { setUpPackages, setUpRust, TARGET } from "./lib/setup.mjs";
import { runCommand, runPackageBinary } from "./lib/shell.mjs";

setUpPackages();
setUpRust();
runPackageBinary("biome", ["ci", "--error-on-warnings"]);
runCommand("cargo", ["fmt", "--all", "--check"]);
runCommand("cargo", ["clippy", "--workspace", "--all-targets", "--all-features", "--", "-D", "warnings"]);
runCommand("cargo", ["clippy", "--workspace", "--target", TARGET, "--", "-D", "warnings"]);
