// The features of docs/mapping.md, as entries of `FEATURES`. Each applies to every row of one column.

import { decimal, integer, oneOf, withProbability, word } from "./cells.mjs";
import { defineColumn, SHAPES } from "./shapes.mjs";

/** The mixed table with `columns` added, which the plain job reads as they are typed there. */
const defineMappingFeature = (label, columns, options) => ({
  label,
  table: { columns: [...SHAPES.mixed.columns, ...columns] },
  options,
});

const defineTextFeature = (label, generateCell, field, options) =>
  defineMappingFeature(label, [defineColumn("value", "string", generateCell)], {
    fields: { value: field },
    ...options,
  });

const STATUSES = { constraints: { enum: ["active", "closed", "on hold"] } };
const CATEGORIES = ["Low", "Medium", "High"].map((label, value) => ({ value, label }));
const COUNTRIES = ["Germany", "France", "US", "United Kingdom", "Österreich", "jpn"];
const amounts = ["credit", "debit"].map((name) =>
  defineColumn(name, "number", withProbability(60, decimal(2000, 2))),
);

export const MAPPING_FEATURES = {
  "mapping-enum": defineTextFeature(
    "`enum`, other spellings",
    oneOf(["Active ", "CLOSED", "On Hold"]),
    STATUSES,
  ),
  "mapping-labels": defineTextFeature("`categories`, by label", oneOf(["Low", "medium", "High"]), {
    type: "integer",
    categories: CATEGORIES,
  }),
  "mapping-valueMap": defineTextFeature("`valueMap`", oneOf(["Aktiv", "Zu", "Pause"]), STATUSES, {
    valueMap: { value: { Aktiv: "active", Zu: "closed", Pause: "on hold" } },
  }),
  "mapping-email": defineTextFeature("Email with spaces", (random) => ` ${word(random)}@example.com `, {
    format: "email",
  }),
  "mapping-country": defineTextFeature("Countries", oneOf(COUNTRIES), { format: "country" }),
  "mapping-percentage": defineTextFeature(
    "Percentages as fractions",
    (random) => `${decimal(100, 1)(random)}%`,
    { type: "number" },
    { answers: { "percentage:value": "fraction" } },
  ),
  "mapping-date-serial": defineTextFeature(
    "Day numbers",
    (random) => `${40_000 + random(8000)}`,
    { type: "date" },
    { answers: { "date-serial:value": "1900" } },
  ),
  "mapping-placeholder": defineTextFeature(
    "Placeholders, half of the cells",
    (random) => (random(2) ? "-" : integer(1000)(random)),
    { type: "number" },
    { answers: { "placeholder:value": "missing" } },
  ),
  "mapping-default": defineTextFeature("`default`", withProbability(50, word), { default: "none" }),
  "mapping-subtract": defineMappingFeature("`derive`, `subtract`", amounts, {
    fields: { amount: { derive: { subtract: ["credit", "debit"] } } },
  }),
  "mapping-coalesce": defineMappingFeature("`derive`, `coalesce`", amounts, {
    fields: { amount: { type: "number", derive: { coalesce: ["credit", "debit"] } } },
  }),
  "mapping-split": defineMappingFeature("`derive`, `split`", [], {
    fields: { surname: { derive: { split: "name", part: "last" } } },
  }),
  "mapping-join": defineMappingFeature("`derive`, `join`", [], {
    fields: { title: { derive: { join: ["sku", "name"] } } },
  }),
  "mapping-output": {
    ...defineMappingFeature("`output: false`, `convert`", [], { fields: { sku: { output: false } } }),
    verb: "convert",
  },
  "mapping-warnings": defineMappingFeature("`warnings` and `messages`, 10% of rows", [], {
    fields: { price: { warnings: { maximum: 1800 }, messages: { maximum: "Check this price." } } },
  }),
};
