// Where the engine takes a library's place, it must accept and reject the same text.

import assert from "node:assert/strict";
import { test } from "node:test";
import { toStandardJsonSchema } from "@valibot/to-json-schema";
import * as v from "valibot";
import { z } from "zod";
import { readColumn, usesValidator } from "./support.mjs";

const ALPHABET = [..."aabAB01٣é_-.@ $^[]|\u00a0", "b.de", "a@", "ab"];

/** Distinct texts without surrounding white space, from a linear congruential generator. */
function generateTexts(count) {
  let state = 7;
  const random = (bound) => {
    state = (Math.imul(state, 1103515245) + 12345) >>> 0;
    return (state >>> 16) % bound;
  };
  const generateText = () =>
    Array.from({ length: 1 + random(4) }, () => ALPHABET[random(ALPHABET.length)]).join("");
  return [...new Set(Array.from({ length: count }, generateText))].filter((text) => text === text.trim());
}

const TEXTS = generateTexts(900);
// biome-ignore format: a list of short cases
const PATTERNS = [
  /a/, /^a/, /a$/, /^\d+$/, /^\w+$/, /\W/, /\s/, /^\S+$/, /a|b0/, /^(a|b)+$/i, /^[\w-.]+$/, /^[.-\d]+$/, /[^\w.]/,
  /^[a-z[]+$/, /[$^]/, /\$|\|/, /^.{2,3}$/, /^(?=.*\d)(?!.*_).+$/, /^\p{L}+$/u, /^[\s\S]{2}$/, /^(?<name>a)b*?$/,
];

for (const [name, property, wrap] of [
  ...PATTERNS.map((pattern) => [`Zod's regex ${pattern}`, z.string().regex(pattern)]),
  ["Zod's email", z.email()],
  ["Zod's lengths", z.string().toUpperCase().min(2).max(4)],
  [
    "Valibot's email",
    v.pipe(v.string(), v.email()),
    (x) => toStandardJsonSchema(v.object({ n: v.number(), x })),
  ],
]) {
  test(`the engine agrees with ${name}`, async () => {
    const schema = wrap?.(property) ?? z.object({ n: z.int(), x: property });
    assert.equal(await usesValidator(schema), false);
    const expected = TEXTS.map((text) => property["~standard"].validate(text)).map(
      ({ issues, value }) => !issues && value,
    );
    assert.ok(expected.includes(false) && expected.some(Boolean));
    const actual = await readColumn(schema, TEXTS);
    assert.deepEqual(
      actual.map((value) => !value.startsWith("!") && value),
      expected,
    );
  });
}
