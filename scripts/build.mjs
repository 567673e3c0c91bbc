// Builds the package into dist/. With --quick the WebAssembly is less optimised and there are no declarations.
//
// package.json runs this as `preprepare` and `prepack`, which cover a git install and `npm pack`. It must not have a
// `prepare` script: npm warns about that one when the tarball is installed.

import { completeDeclarations } from "./lib/declarations.mjs";
import { writeNotices } from "./lib/notices.mjs";
import { setUpPackages } from "./lib/setup.mjs";
import { logStep, runPackageBinary } from "./lib/shell.mjs";
import { buildModules } from "./lib/wasm.mjs";

const isQuick = process.argv.includes("--quick");

setUpPackages();
const modules = await buildModules(isQuick);
logStep("Bundling the JavaScript.");
// Imported dynamically, because it needs the packages that were just installed.
const { bundlePackage } = await import("./lib/bundle.mjs");
const inputs = await bundlePackage(modules);
if (!isQuick) {
  logStep("Writing the type declarations and licence notices.");
  runPackageBinary("tsc", []);
  completeDeclarations();
  writeNotices(inputs);
}
