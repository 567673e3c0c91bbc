// Writes js/generated: the modules' glue code, and source that is too repetitive to commit.

import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transform } from "esbuild";
import { emptyDirectory, root } from "./shell.mjs";

const getGeneratedPath = (name) => join(root, "js/generated", name);

/** `assets` are the names of the files in dist/assets. */
export async function generateSources(modules, assets) {
  emptyDirectory("js/generated");
  for (const { name, directory } of modules) {
    for (const file of [`${name}.js`, `${name}.d.ts`]) cpSync(join(directory, file), getGeneratedPath(file));
  }
  for (const name of ["engine", "workbook"]) await writeGlueFactory(name);
  writeAssetList(assets);
  writeColumnFillers();
}

/** wasm-bindgen's glue holds one instance in module variables. Inside a function it can hold any number. */
async function writeGlueFactory(name) {
  const glue = readFileSync(getGeneratedPath(`${name}.js`), "utf8");
  const { code } = await transform(glue, { format: "iife", globalName: "glue" });
  writeFileSync(
    getGeneratedPath(`${name}-factory.js`),
    `export function createGlue() {\n${code}return glue;\n}\n`,
  );
  writeFileSync(
    getGeneratedPath(`${name}-factory.d.ts`),
    `export function createGlue(): typeof import("./${name}.js");\n`,
  );
}

/** Bundlers find an asset only if its URL is a literal. */
function writeAssetList(names) {
  const urls = names.map((name) => `  "${name}": () => new URL("../assets/${name}", import.meta.url),\n`);
  writeFileSync(getGeneratedPath("assets.ts"), `export const bundledAssets = {\n${urls.join("")}};\n`);
}

/**
 * A JavaScript engine optimizes a property store only if it is monomorphic, so each column gets a copy of this
 * function. That takes a third of the time of one shared store, and needs no `new Function`, which a strict CSP forbids.
 */
function writeColumnFillers() {
  const filler = `(rows, name, cells, start) => {
    for (let row = 0; row < rows.length; row++) (rows[row] as Row)[name] = getCell(cells, start + row);
  }`;
  const code = `type Row = Record<string, unknown>;
type Filler<Cells> = (rows: Row[], name: string, cells: Cells, start: number) => void;
export function createColumnFillers<Cells>(getCell: (cells: Cells, index: number) => unknown): Filler<Cells>[] {
  return [${Array(256).fill(filler)}];
}\n`;
  writeFileSync(getGeneratedPath("column-fillers.ts"), code);
}
