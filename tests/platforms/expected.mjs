// The scenario's input, and what it gives in Node. Every other platform must give the same bytes.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { compressGzip, createAgeKey, createTar, createZip } from "../support/archives.mjs";
import { runScenario } from "./scenario.mjs";

export const exported = Buffer.from(
  [
    "Code;Name;Price;Seen;Phone",
    "AB-1; Jürgen Müller ;1.299,50;31.12.2026 18:30;030 901820",
    'AB-2;"Größe; groß";0,99;13.07.2026 08:00;+33 1 42 68 53 00',
    "ab3;Käse für Bäckerei;-4,00;14.07.2026 09:15;030 901820",
    "",
  ].join("\r\n"),
  "latin1",
);

const { identity, recipient, encrypt } = createAgeKey();
const files = {
  "export.csv": exported,
  "members.gz": Buffer.concat([compressGzip(exported.subarray(0, 50)), compressGzip(exported.subarray(50))]),
  "export.zip": createZip({ "export.csv": exported }),
  "export.tar.gz": createTar({ "export.csv": exported }, "-z"),
  "export.age": encrypt(exported),
};

export const input = {
  identity,
  recipient,
  files: Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, bytes.toString("base64")])),
};
export const scenarioSource = readFileSync(new URL("scenario.mjs", import.meta.url), "utf8");

const expected = await runScenario(input);

assert.deepEqual(JSON.parse(expected).rows, [
  { code: "AB-1", name: "JÜRGEN MÜLLER", price: 1299.5, seen: "2026-12-31T17:30:00Z", phone: "+4930901820" },
  { code: "AB-2", name: "GRÖSSE; GROSS", price: 0.99, seen: "2026-07-13T06:00:00Z", phone: "+33142685300" },
]);

export function assertSameAsNode(result) {
  // Parsed first, for a failure that can be read.
  assert.deepEqual(JSON.parse(result), JSON.parse(expected));
  assert.equal(result, expected);
}

/** Runs the scenario in a page whose script sets `globalThis.runScenario`. */
export async function assertScenario(page, url) {
  await page.goto(url);
  const result = await page.evaluate(async (input) => {
    for (let tries = 0; !globalThis.runScenario && tries < 1200; tries++)
      await new Promise((go) => setTimeout(go, 50));
    return globalThis.runScenario(input);
  }, input);
  assertSameAsNode(result);
}
