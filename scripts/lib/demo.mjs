// Writes the demo as static files. Every URL in them is relative, so they work from any sub-path.

import { cpSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { root } from "./shell.mjs";

const STATIC_PATHS = ["index.html", "icon.svg", "samples", "styles"];
const PACKAGE_PATHS = ["browser", "assets"];
const PACKAGE_NOTICES = "dist/THIRD-PARTY-NOTICES.txt";

/** Replaces `outputDirectory`. The package must have been built into dist/. */
export async function buildDemo(outputDirectory) {
  rmSync(outputDirectory, { recursive: true, force: true });
  const copyPath = (from, to) => cpSync(join(root, from), join(outputDirectory, to), { recursive: true });
  for (const path of STATIC_PATHS) copyPath(`www/${path}`, path);
  for (const path of PACKAGE_PATHS) copyPath(`dist/${path}`, `csv-preflight/${path}`);

  const { metafile } = await build({
    absWorkingDir: root,
    entryPoints: ["www/scripts/main.js", "www/scripts/generate.js"],
    outdir: join(outputDirectory, "scripts"),
    bundle: true,
    format: "esm",
    minify: true,
    sourcemap: true,
    metafile: true,
    // The page's import map resolves it, so the demo runs the same files that are published.
    external: ["csv-preflight"],
  });
  writeFileSync(join(outputDirectory, "THIRD-PARTY-NOTICES.txt"), collectNotices(metafile));
}

/** The licences of the packages in the page's bundle, followed by those of csv-preflight's own bundles. */
function collectNotices({ inputs }) {
  const names = new Set(Object.keys(inputs).flatMap((path) => path.match(/(?<=node_modules\/)[^/]+/) ?? []));
  const readText = (path) => readFileSync(join(root, path), "utf8");
  const notices = [...names].map((name) => `== ${name} ==\n\n${readText(`node_modules/${name}/LICENSE`)}`);
  // A --quick build of the package writes no notices.
  if (existsSync(join(root, PACKAGE_NOTICES))) notices.push(readText(PACKAGE_NOTICES));
  return notices.join("\n");
}
