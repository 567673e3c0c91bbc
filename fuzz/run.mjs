// Fuzzes each target, or those named, in turn: node fuzz/run.mjs SECONDS [TARGET…]. It needs cargo-fuzz.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root, runCommand } from "../scripts/lib/shell.mjs";

// The engine has no unsafe code, so a sanitizer would add nothing, and without one stable Rust is enough.
// Tracing comparisons costs more time than it saves, given the seeds and the dictionary.
const BUILD_FLAGS = ["--sanitizer", "none", "--no-trace-compares", "--codegen-units", "16"];

const [seconds = "60", ...requestedTargets] = process.argv.slice(2);
const targets = new Set();
const seeds = readFileSync(join(root, "fuzz/seeds.txt"), "utf8").matchAll(/^== (\w+)\n((?:(?!== ).*\n)*)/gm);
for (const { 1: target, 2: seed, index } of seeds) {
  targets.add(target);
  mkdirSync(join(root, "fuzz/corpus", target), { recursive: true });
  writeFileSync(join(root, "fuzz/corpus", target, `seed-${index}`), seed);
}

for (const target of requestedTargets.length > 0 ? requestedTargets : targets) {
  const limits = [
    `-max_total_time=${seconds}`,
    "-max_len=1024",
    "-timeout=20",
    "-entropic=0",
    "-dict=fuzz/words.dict",
  ];
  runCommand("cargo", ["fuzz", "run", ...BUILD_FLAGS, target, "--", ...limits], { stdio: "inherit" });
}
