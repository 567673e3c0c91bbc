// Builds the package, and then the demo as static files in dist-demo/.

import { join } from "node:path";
import "./build.mjs";
import { root } from "./lib/shell.mjs";

export const demoDirectory = join(root, "dist-demo");

// Imported dynamically, because it needs the packages that the build installs.
const { buildDemo } = await import("./lib/demo.mjs");
await buildDemo(demoDirectory);
console.log(`The demo's static files are in ${demoDirectory}`);
