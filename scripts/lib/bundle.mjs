// Turns js/ and the compiled modules into dist/:
//
//   browser/, node/   the entry points, once for each platform
//   assets/           what is fetched at run time: the worker, .wasm modules and js/lazy/*, each self-contained

import { chmodSync, cpSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { build, transform } from "esbuild";
import { generateSources } from "./generate.mjs";
import { emptyDirectory, listFiles, root } from "./shell.mjs";

const SHARED_ENTRIES = {
  index: "js/index.ts",
  element: "js/element/index.ts",
  "element-de": "js/element/texts/de/index.ts",
  review: "js/review/index.ts",
  upload: "js/upload/index.ts",
  log: "js/log/index.ts",
};
const NODE_ENTRIES = { ...SHARED_ENTRIES, node: "js/node/index.ts", cli: "js/cli/index.ts" };

/** The element puts its styles into its shadow root itself. */
const stylesAsText = {
  name: "styles-as-text",
  setup: (bundler) =>
    bundler.onLoad({ filter: /\.css$/ }, async ({ path }) => {
      const { code } = await transform(readFileSync(path, "utf8"), { loader: "css", minify: true });
      return { contents: code, loader: "text" };
    }),
};

/** Returns the paths of all the files that went into the bundles. */
export async function bundlePackage(modules) {
  emptyDirectory("dist");
  for (const { name, directory } of modules) {
    cpSync(join(directory, `${name}_bg.wasm`), join(root, `dist/assets/${name}.wasm`));
  }
  const scripts = [...listFiles("js/lazy"), "js/platform/browser/worker.ts"];
  await generateSources(modules, [
    ...modules.map(({ name }) => `${name}.wasm`),
    ...scripts.map((path) => `${basename(path, ".ts")}.js`),
    "node-worker.mjs",
  ]);

  const commonOptions = {
    absWorkingDir: root,
    bundle: true,
    format: "esm",
    target: "es2022",
    plugins: [stylesAsText],
    legalComments: "none",
    metafile: true,
  };
  const { dependencies } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  const results = await Promise.all([
    build({
      ...commonOptions,
      entryPoints: scripts,
      entryNames: "[name]",
      outdir: "dist/assets",
      loader: { ".tsv": "text" },
      minify: true,
    }),
    build({
      ...commonOptions,
      entryPoints: SHARED_ENTRIES,
      outdir: "dist/browser",
      splitting: true,
      minify: true,
    }),
    build({
      ...commonOptions,
      entryPoints: NODE_ENTRIES,
      outdir: "dist/node",
      splitting: true,
      platform: "node",
      external: Object.keys(dependencies),
    }),
    build({
      ...commonOptions,
      entryPoints: ["js/platform/node/node-worker.ts"],
      outfile: "dist/assets/node-worker.mjs",
      platform: "node",
    }),
    // The browser build loads this synchronously if it finds itself in Node, as under Jest's jsdom.
    build({
      ...commonOptions,
      entryPoints: ["js/platform/node/platform.ts"],
      outfile: "dist/node/platform.cjs",
      platform: "node",
      format: "cjs",
      define: { "import.meta.url": "moduleUrl" },
      banner: { js: 'const moduleUrl = require("node:url").pathToFileURL(__filename).href;' },
    }),
  ]);
  chmodSync(join(root, "dist/node/cli.js"), 0o755);
  return results.flatMap(({ metafile }) => Object.keys(metafile.inputs));
}
