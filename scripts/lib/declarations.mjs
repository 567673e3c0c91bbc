// tsc writes dist/types, but leaves out the declarations that were generated from Rust.

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { root } from "./shell.mjs";

export function completeDeclarations() {
  const generated = readFileSync(join(root, "js/generated/engine.d.ts"), "utf8");
  mkdirSync(join(root, "dist/types/generated"), { recursive: true });
  // With this line, an app would need TypeScript's library for `using`.
  writeFileSync(
    join(root, "dist/types/generated/engine.d.ts"),
    generated.replace(/^.*Symbol\.dispose.*\n/gm, ""),
  );
}
