// Installs the npm packages and the Rust target that the build needs, unless they are installed.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { captureOutput, exitWithError, hashFiles, logStep, root, runCommand, tryCommand } from "./shell.mjs";

export const TARGET = "wasm32-unknown-unknown";

export function setUpPackages() {
  // `npm install` runs this lifecycle script after it has installed them.
  if (process.env.npm_lifecycle_event === "preprepare" && existsSync(join(root, "node_modules/esbuild")))
    return;
  const stampPath = join(root, "node_modules/.installed");
  const expectedHash = hashFiles(["package-lock.json"]);
  if (existsSync(stampPath) && readFileSync(stampPath, "utf8") === expectedHash) return;
  logStep("Installing the npm packages.");
  runCommand("npm", ["install", "--include=dev", "--ignore-scripts", "--no-save", "--no-audit", "--no-fund"]);
  writeFileSync(stampPath, expectedHash);
}

/** Adds the WebAssembly target. Cargo checks the compiler's version against `rust-version`. */
export function setUpRust() {
  if (existsSync(captureOutput("rustc", ["--print", "target-libdir", "--target", TARGET]) ?? "")) return;
  logStep(`Adding the Rust target ${TARGET}.`);
  if (tryCommand("rustup", ["target", "add", TARGET])) return;
  exitWithError(
    `Building csv-preflight requires Rust 1.100 or newer with the ${TARGET} target. ` +
      "Install Rust with rustup (https://rustup.rs) and run this again.",
  );
}
