// The JavaScript examples in the README and docs/. Each must compile against the package's real exports.
// One that shows results, as `expression; // => value`, is run and must give them.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { build } from "esbuild";
import { listFiles, root } from "../scripts/lib/shell.mjs";
import { runInDirectory } from "./support/packed.mjs";

const SHOWN = /^(\s*)(\S.*); \/\/ => (.+)$/gm;

const onlyThisPackage = {
  name: "only-this-package",
  setup: (bundler) =>
    bundler.onResolve({ filter: /./ }, ({ path, importer }) =>
      path.startsWith("csv-preflight") || (importer.includes("dist") && path.startsWith("."))
        ? undefined
        : { external: true },
    ),
};

for (const page of listFiles("docs")
  .concat(readdirSync(root))
  .filter((path) => path.endsWith(".md"))) {
  const text = readFileSync(join(root, page), "utf8");
  for (const { 1: loader, 2: code, index } of text.matchAll(/^```([jt]sx?)\n(.*?)^```/gms)) {
    test(`the example at ${page}:${text.slice(0, index).split("\n").length}`, async () => {
      const stdin = { contents: code, loader, resolveDir: root };
      const settings = { bundle: true, write: false, platform: "node", format: "esm", logLevel: "silent" };
      await build({ ...settings, stdin, plugins: [onlyThisPackage] });
      const shown = code.match(SHOWN)?.length;
      if (!shown) return;
      const script = `import { deepStrictEqual } from "node:assert";
        let checked = 0;
        ${code.replace(SHOWN, "$1deepStrictEqual($2, $3); checked++;")}
        console.log("checked", checked);`;
      assert.match(
        runInDirectory(root, process.execPath, "--input-type=module", "-e", script),
        new RegExp(`checked ${shown}\n$`),
      );
    });
  }
}
