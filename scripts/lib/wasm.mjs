// Builds the engine and each crate under crates/ with wasm-pack, and caches the modules by a hash of their sources.

import {
  existsSync,
  mkdirSync,
  mkdtempDisposableSync,
  readdirSync,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { setUpRust, TARGET } from "./setup.mjs";
import { cacheDirectory, hashFiles, listFiles, logStep, root } from "./shell.mjs";
import { activateWasmBindgen, runWasmPack, setUpWasmPack } from "./wasm-pack.mjs";

const MODULE_CACHE = join(cacheDirectory, "wasm");
const MAX_CACHE_AGE_MS = 30 * 24 * 3600 * 1000;
const SHARED_INPUTS = ["Cargo.toml", "Cargo.lock", ".cargo/config.toml", "scripts/lib/wasm.mjs"];

/** Panic messages contain the source paths of dependencies, which would reveal the builder's home directory. */
const REMAP_PATHS_FLAG = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=cargo`;
/**
 * Most of the engine runs once per file, and its hot loops are marked `#[inline]`. Less inlining and unrolling
 * elsewhere makes it a tenth smaller at the same speed, whereas opt-level "s" slows `read` by a tenth.
 */
const ENGINE_LLVM_FLAGS = ["inline-threshold=30", "unroll-runtime=false", "unroll-allow-partial=false"];

/** Linked into the engine and the writers. */
const SHARED_CRATE = "crates/formula-guard";

const ENGINE = {
  name: "engine",
  crate: "wasm/engine",
  sources: ["src", SHARED_CRATE],
  releaseProfile: "wasm-engine",
  rustFlags: ENGINE_LLVM_FLAGS.map((flag) => `-Cllvm-args=-${flag}`),
  cargoArguments: [],
};

/** The modules of each directory under crates/ that is not one module of its own name. */
const MODULE_NAMES = { "formula-guard": [], writers: ["xlsx-writer"] };

const describeLibrary = (name, directory) => ({
  name,
  crate: "wasm/libraries",
  sources: [`crates/${directory}`, SHARED_CRATE],
  releaseProfile: "wasm-libraries",
  rustFlags: [],
  cargoArguments: ["--features", name],
});

/** Returns each module's `name`, and the `directory` that has its `name.js`, `name.d.ts` and `name_bg.wasm`. */
export async function buildModules(isQuick) {
  const libraries = readdirSync(join(root, "crates")).flatMap((directory) =>
    (MODULE_NAMES[directory] ?? [directory]).map((name) => describeLibrary(name, directory)),
  );
  const modules = [...libraries, ENGINE].map((module) => locateCacheEntry(module, isQuick));
  const pending = modules.filter(({ directory }) => !existsSync(directory));
  if (pending.length === 0) return modules;

  logStep(
    `Modules to compile: ${pending.length}. The first build takes a few minutes, and later ones reuse it.`,
  );
  setUpRust();
  setUpWasmPack();
  removeExpiredEntries();
  if (!activateWasmBindgen()) {
    logStep(
      "wasm-pack will install wasm-bindgen. If it cannot download it, compiling it takes a minute or two.",
    );
    // Not concurrently, or each run of wasm-pack would install its own copy.
    await compileModule(pending.shift());
    activateWasmBindgen();
  }
  // Cargo locks a profile's directory. Two profiles build concurrently, as each is mostly single-threaded.
  const queues = Map.groupBy(pending, ({ profile }) => profile).values();
  await Promise.all(
    queues.map(async (queue) => {
      for (const module of queue) await compileModule(module);
    }),
  );
  return modules;
}

/** A quick build uses the release build of a module if the cache has it. */
function locateCacheEntry(module, isQuick) {
  const hash = hashFiles([...SHARED_INPUTS, ...[module.crate, ...module.sources].flatMap(listFiles)]);
  const getDirectory = (variant) => join(MODULE_CACHE, `${module.name}-${variant}-${hash}`);
  return isQuick && !existsSync(getDirectory("release"))
    ? { ...module, profile: "quick", directory: getDirectory("quick") }
    : { ...module, profile: module.releaseProfile, directory: getDirectory("release") };
}

function removeExpiredEntries() {
  mkdirSync(MODULE_CACHE, { recursive: true });
  for (const path of readdirSync(MODULE_CACHE).map((entry) => join(MODULE_CACHE, entry))) {
    const age = Date.now() - statSync(path, { throwIfNoEntry: false })?.mtimeMs;
    if (age > MAX_CACHE_AGE_MS) rmSync(path, { recursive: true, force: true });
  }
}

async function compileModule({ name, crate, profile, rustFlags, cargoArguments, directory }) {
  const isQuick = profile === "quick";
  logStep(`Compiling ${name}.wasm${isQuick ? " without full optimization" : ""}.`);
  const releaseFlags = JSON.stringify([REMAP_PATHS_FLAG, ...rustFlags]);
  // Renamed when complete, so that an interrupted or concurrent build leaves no partial entry.
  using staging = mkdtempDisposableSync(`${directory}.`);
  await runWasmPack([
    ...["build", crate, "--target", "web", "--profile", profile],
    ...["--no-pack", "--out-dir", staging.path, "--out-name", name],
    ...(isQuick ? ["--no-opt", "--"] : ["--", "--config", `target.${TARGET}.rustflags=${releaseFlags}`]),
    ...cargoArguments,
  ]);
  if (!existsSync(directory)) renameSync(staging.path, directory);
}
