// The benchmark. It prints Markdown, and fails if any implementation gives a wrong count.

import { existsSync } from "node:fs";
import { constants } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { exitWithError, root } from "../scripts/lib/shell.mjs";
import { FEATURES } from "./data/features.mjs";
import { dataDirectory } from "./data/files.mjs";
import { PATHOLOGICAL_FILES } from "./data/pathological.mjs";
import { SHAPES } from "./data/shapes.mjs";
import { parseSize } from "./support/markdown.mjs";
import { describeEnvironment, installPacked, setUpPeers } from "./support/setup.mjs";
import { failures } from "./support/timing.mjs";

const SUITES = [
  "peers",
  "overhead",
  "features",
  "latency",
  "tasks",
  "memory",
  "pathological",
  "element",
  "staging",
  "workbook",
];
const LISTS = {
  shapes: Object.keys(SHAPES),
  verbs: ["validate", "convert", "read", "infer"],
  implementations: ["ours", "duckdb", "udsv", "papaparse", "drain", "copy"],
  interfaces: ["browser", "node", "cli", "element"],
  features: Object.keys(FEATURES),
  cases: Object.keys(PATHOLOGICAL_FILES),
};

const HELP = `npm run bench -- [suite…] [flags]

Suites, all by default: ${SUITES.join(", ")}

  --dist             time the current dist/, without building and packing
  --baseline DIR     also time a copy of another dist/, in the same rounds
  --ours             skip the peers
  --sizes LIST       such as 10KB,30MB,5GB, instead of the suite's defaults
  --rounds N         timed rounds, after one to warm up
  --seconds N        time budget of each implementation, after which it skips the remaining rounds (default: 1)
  --timeout N        skip a larger size that would take more than N seconds (default: 10)
${Object.entries(LISTS)
  .map(([name, all]) => `  ${`--${name} LIST`.padEnd(18)} ${all.join(",")}`)
  .join("\n")}

The cases are the pathological files. A name such as "type" stands for all that start with "type-".
Generated files are kept in ${dataDirectory}.`;

function selectNames(kind, names, all) {
  const findMatches = (name) => (all.includes(name) ? [name] : all.filter((it) => it.startsWith(`${name}-`)));
  const unknown = names.find((name) => findMatches(name).length === 0);
  if (unknown !== undefined) exitWithError(`"${unknown}" is not one of the ${kind}: ${all.join(", ")}.`);
  return names.length > 0 ? names.flatMap(findMatches) : all;
}

function readArguments() {
  const declareFlags = (type, names) => names.map((name) => [name, { type }]);
  const options = Object.fromEntries([
    ...declareFlags("boolean", ["help", "dist", "ours"]),
    ...declareFlags("string", ["baseline", "sizes", "rounds", "seconds", "timeout", ...Object.keys(LISTS)]),
  ]);
  try {
    return parseArgs({ options, allowPositionals: true });
  } catch (error) {
    exitWithError(`${error.message}\n\n${HELP}`);
  }
}

function parsePositive(flag, text, parse = Number) {
  if (text === undefined) return undefined;
  return parse(text) > 0
    ? parse(text)
    : exitWithError(`--${flag} must be positive, not "${text}".\n\n${HELP}`);
}

const { values: flags, positionals } = readArguments();
if (flags.help) {
  console.log(HELP);
  process.exit();
}
const suites = selectNames("suites", positionals, SUITES);
const settings = {
  baseline: flags.baseline && resolve(flags.baseline),
  sizes: flags.sizes?.split(",").map((text) => parsePositive("sizes", text, parseSize)),
  rounds: parsePositive("rounds", flags.rounds),
  seconds: parsePositive("seconds", flags.seconds) ?? 1,
  timeout: parsePositive("timeout", flags.timeout) ?? 10,
};
for (const [name, all] of Object.entries(LISTS))
  settings[name] = selectNames(name, flags[name]?.split(",") ?? [], all);
if (flags.ours) settings.implementations = ["ours", "drain", "copy"];

// A signal would end the process without its exit listeners, which remove large files.
for (const signal of ["SIGINT", "SIGTERM"])
  process.once(signal, () => process.exit(128 + constants.signals[signal]));

setUpPeers();
settings.dist = flags.dist ? join(root, "dist") : await installPacked();
if (!existsSync(settings.dist))
  exitWithError("There is no dist/ yet. Run npm run build, or leave out --dist.");
console.log(describeEnvironment(!flags.dist));
for (const suite of suites) await (await import(`./suites/${suite}.mjs`)).default(settings);
if (failures.length > 0)
  exitWithError(
    `These runs failed or returned a wrong result:\n${failures.map((it) => `- ${it}`).join("\n")}`,
  );
