// The packed package under Vitest and Jest, with no stub and no configuration but the environment.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { cleanEnvironment, createProject, packTarball } from "../support/packed.mjs";
import { TEST_TIMEOUT_MS } from "../support/server.mjs";

const TOOLS = [
  "vitest@5.1.2",
  "jsdom@31.3.0",
  "happy-dom@21.1.2",
  "jest@30.5.2",
  "jest-environment-jsdom@30.5.2",
  "@happy-dom/jest-environment@21.0.4",
];
const VITEST = ["node_modules/vitest/vitest.mjs", "run", "--globals", "--environment"];
const JEST = ["--experimental-vm-modules", "node_modules/jest/bin/jest.js", "--env"];

const suite = readFileSync(new URL("app-suite.mjs", import.meta.url));
const project = createProject({ "app.test.js": suite }, [packTarball(), ...TOOLS]);

for (const [runner, command, environment, testCount] of [
  ["Vitest", VITEST, "jsdom", 4],
  ["Vitest", VITEST, "happy-dom", 4],
  ["Jest", JEST, "node", 2],
  ["Jest", JEST, "jsdom", 4],
  ["Jest", JEST, "@happy-dom/jest-environment", 4],
]) {
  test(`${runner} with ${environment}`, () => {
    const args = [...command, environment, `--testTimeout=${TEST_TIMEOUT_MS}`];
    const options = { cwd: project, env: { ...cleanEnvironment, NO_COLOR: "1" }, encoding: "utf8" };
    const { status, stdout, stderr } = spawnSync(process.execPath, args, options);
    const output = stdout + stderr;
    assert.equal(status, 0, output);
    assert.match(output, new RegExp(`Tests:? +${testCount} passed`));
    assert.doesNotMatch(output, /Error|did not exit/);
  });
}
