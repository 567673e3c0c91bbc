// Installs wasm-pack in the cache directory, and runs it.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import {
  cacheDirectory,
  captureOutput,
  exitWithError,
  findExecutable,
  logStep,
  prependToPath,
  root,
  tryCommand,
} from "./shell.mjs";

const MIN_VERSION = [0, 14];
/** The latest release that both npm and crates.io have. */
const VERSION = "0.15.1";
const INSTALL_DIRECTORY = join(cacheDirectory, "wasm-pack");
const TOOL_CACHE = join(INSTALL_DIRECTORY, "cache");
const DOWNLOAD_TIMEOUT_MS = 120_000;

/** Tools compile four times as fast without optimization, and still process a module in about a second. */
const UNOPTIMIZED_INSTALL = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "0" };

/** In order of preference. `install` leaves the executable in `binPath` under `directory`. */
const INSTALLERS = [
  {
    name: "npm",
    binPath: "node_modules/wasm-pack/binary",
    install(directory) {
      const flags = ["--prefix", directory, "--no-save", "--ignore-scripts", "--silent"];
      if (!tryCommand("npm", ["install", ...flags, `wasm-pack@${VERSION}`])) return;
      // The package contains only a script that downloads the release binary.
      const script = join(directory, "node_modules/wasm-pack/install.js");
      tryCommand(process.execPath, [script], { stdio: "ignore", timeout: DOWNLOAD_TIMEOUT_MS });
    },
  },
  {
    name: "conda-forge",
    binPath: "bin",
    install(directory) {
      const mamba = findExecutable("micromamba", "mamba");
      if (mamba) tryCommand(mamba, ["create", "-y", "-q", "-p", directory, "-c", "conda-forge", "wasm-pack"]);
    },
  },
  {
    name: "crates.io",
    binPath: "bin",
    install(directory) {
      logStep("No prebuilt wasm-pack is available. Compiling it once, which takes a minute or two.");
      tryCommand("cargo", ["install", `wasm-pack@${VERSION}`, "--root", directory], {
        env: { ...process.env, ...UNOPTIMIZED_INSTALL },
      });
    },
  },
];

function isWasmPackInstalled() {
  const [major, minor] = captureOutput("wasm-pack", ["--version"])?.match(/\d+/g).map(Number) ?? [];
  return major > MIN_VERSION[0] || minor >= MIN_VERSION[1];
}

/** Puts wasm-pack on `PATH`, with the tools that it looks for there before it downloads them. */
export function setUpWasmPack() {
  for (const { name, binPath } of INSTALLERS) prependToPath(join(INSTALL_DIRECTORY, name, binPath));
  // wasm-opt is from the locked `binaryen` package, so the output is the same on every machine.
  prependToPath(join(root, "node_modules/.bin"));
  for (const { name, install } of INSTALLERS) {
    if (isWasmPackInstalled()) return;
    logStep(`Looking for wasm-pack on ${name}.`);
    install(join(INSTALL_DIRECTORY, name));
  }
  if (!isWasmPackInstalled())
    exitWithError("Could not install wasm-pack. Put it on PATH and run this again.");
}

/**
 * Puts on `PATH` the wasm-bindgen that wasm-pack has installed, and returns whether `PATH` has the version in
 * Cargo.lock. Otherwise wasm-pack would retry a failed download before each use of a copy that it compiled.
 */
export function activateWasmBindgen() {
  const lockFile = readFileSync(join(root, "Cargo.lock"), "utf8");
  const [, version] = lockFile.match(/"wasm-bindgen"\s+version = "(.+)"/);
  const hasVersion = (program) => captureOutput(program, ["--version"])?.split(" ")[1] === version;
  const directory = globSync("wasm-bindgen-*", { cwd: TOOL_CACHE })
    .map((name) => join(TOOL_CACHE, name))
    .find((path) => hasVersion(join(path, "wasm-bindgen")));
  if (directory) prependToPath(directory);
  return hasVersion("wasm-bindgen");
}

export async function runWasmPack(args) {
  const env = {
    ...process.env,
    ...UNOPTIMIZED_INSTALL,
    WASM_PACK_CACHE: TOOL_CACHE,
    // These would replace the flags in .cargo/config.toml, which enable SIMD.
    RUSTFLAGS: undefined,
    CARGO_ENCODED_RUSTFLAGS: undefined,
  };
  const options = { cwd: root, env, stdio: ["ignore", 2, 2] };
  const [status] = await once(spawn("wasm-pack", ["--log-level", "error", ...args], options), "close");
  if (status !== 0) exitWithError(`Command failed: wasm-pack ${args.join(" ")}`);
}
