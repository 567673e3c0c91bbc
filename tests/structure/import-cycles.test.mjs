// Imports in js/ point one way. Type-only imports count too.

import assert from "node:assert/strict";
import { globSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";

const ROOT = new URL("../../", import.meta.url);
const SPECIFIER = /\b(?:from|import)\s*\(?"([.#][^"]+)"/g;
const readText = (path) => readFileSync(new URL(path, ROOT), "utf8");

/** Returns `[importer, imported]` for each import. A subpath import has an edge for each platform. */
function listImports() {
  const { imports } = JSON.parse(readText("package.json"));
  const files = globSync("js/**/*.ts", { cwd: ROOT }).map((file) => file.replaceAll("\\", "/"));
  return files.flatMap((file) =>
    [...readText(file).matchAll(SPECIFIER)].flatMap(([, specifier]) =>
      imports[specifier]
        ? Object.values(imports[specifier]).map((target) => [file, posix.normalize(target)])
        : [[file, posix.join(posix.dirname(file), specifier)]],
    ),
  );
}

/**
 * Returns the cycles among the entries of any directory. An import is an edge between the two entries, files or
 * directories, at which its paths diverge, so every cycle of files is found as well.
 */
function findCycles(imports) {
  const graph = new Map();
  for (const paths of imports) {
    const [from, to] = paths.map((path) => path.split("/"));
    const depth = from.findIndex((name, index) => name !== to[index]) + 1;
    const [source, target] = [from, to].map((names) => names.slice(0, depth).join("/"));
    graph.set(source, (graph.get(source) ?? new Set()).add(target));
  }
  const cycles = [];
  const visited = new Set();
  function visitNode(node, stack) {
    if (stack.includes(node)) cycles.push([...stack.slice(stack.indexOf(node)), node].join(" -> "));
    if (visited.has(node)) return;
    visited.add(node);
    for (const target of graph.get(node) ?? []) visitNode(target, [...stack, node]);
  }
  for (const node of graph.keys()) visitNode(node, []);
  return cycles;
}

test("js/ has no import cycle between files or directories", () => {
  const imports = listImports();
  assert.ok(imports.some(([from, to]) => from === "js/index.ts" && to === "js/read.ts"));
  assert.deepEqual(findCycles(imports), []);
});

// biome-ignore format: one line per case
for (const [name, imports, expected] of [
  ["files", [["a/x", "a/y"], ["a/y", "a/z"], ["a/z", "a/x"]], ["a/x -> a/y -> a/z -> a/x"]],
  ["directories", [["a/w", "b/x"], ["b/y", "a/z"]], ["a -> b -> a"]],
]) {
  test(`a cycle between ${name} is found`, () => assert.deepEqual(findCycles(imports), expected));
}
