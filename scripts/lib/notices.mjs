// Writes the licence notices of the third-party code in dist/.

import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setUpRust, TARGET } from "./setup.mjs";
import { captureOutput, exitWithError, root } from "./shell.mjs";

function listBundledPackages(inputs) {
  const directories = new Set(
    inputs.flatMap((path) => path.match(/^.*node_modules\/(?:@[^/]+\/)?[^/]+/) ?? []),
  );
  return [...directories].map((entry) => {
    const directory = join(root, entry);
    return { ...JSON.parse(readFileSync(join(directory, "package.json"), "utf8")), directory };
  });
}

/** The crates that are compiled into the modules: not macros, nor what only builds and tests use. */
function listLinkedCrates() {
  setUpRust();
  const json = captureOutput("cargo", [
    "metadata",
    "--format-version",
    "1",
    "--all-features",
    "--filter-platform",
    TARGET,
  ]);
  const {
    packages,
    resolve,
    workspace_members: workspaceMembers,
  } = JSON.parse(json ?? exitWithError("cargo metadata failed."));
  const isMacro = (id) =>
    packages.find((entry) => entry.id === id).targets.some(({ kind }) => kind.includes("proc-macro"));
  const linked = new Set(workspaceMembers);
  for (const id of linked) {
    for (const { pkg, dep_kinds: kinds } of resolve.nodes.find((node) => node.id === id).deps) {
      if (kinds.some(({ kind }) => kind === null) && !isMacro(pkg)) linked.add(pkg);
    }
  }
  return packages
    .filter(({ id }) => linked.has(id) && !workspaceMembers.includes(id))
    .map((crate) => ({ ...crate, directory: dirname(crate.manifest_path) }));
}

export function writeNotices(inputs) {
  const packageNamesByText = new Map();
  for (const { name, version, license, directory } of [
    ...listBundledPackages(inputs),
    ...listLinkedCrates(),
    { name: "countries.tsv", version: "(data)", directory: join(root, "data") },
  ]) {
    const texts = readdirSync(directory)
      .filter(
        (file) =>
          /^(licen[cs]e|copyright|copying|notice)/i.test(file) && statSync(join(directory, file)).isFile(),
      )
      .map((file) => readFileSync(join(directory, file), "utf8").trim());
    for (const text of texts.length > 0 ? texts : [`Licence: ${license}`]) {
      packageNamesByText.set(text, [...(packageNamesByText.get(text) ?? []), `${name} ${version}`]);
    }
  }
  const notices = [...packageNamesByText].map(
    ([text, packageNames]) => `== ${packageNames.join(", ")} ==\n\n${text}\n`,
  );
  writeFileSync(join(root, "dist/THIRD-PARTY-NOTICES.txt"), notices.join("\n"));
}
