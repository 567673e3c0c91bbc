// Every feature, as a job on a file. Each has a `label`, and may have:
//   table, verb   mixed types and "validate" unless given
//   options       the options that enable the feature, or a function that returns them
//   hook          the name of one of the app's functions in `call.mjs`
//   base          options that it shares with the plain job to which it is compared
//   packing       the extension of an archive or encrypted file that holds the table
//   plainTable    the plain job's table, if it differs

import { getAgeKey } from "./archives.mjs";
import * as cells from "./cells.mjs";
import { MAPPING_FEATURES } from "./mapping.mjs";
import { createColumns, defineColumn, SHAPES } from "./shapes.mjs";

const { decimal, integer, oneOf, padNumber, quoted, repeatJoined, word } = cells;
const { mixed, german } = SHAPES;

const createFourColumnTable = (type, generateCell, field) => ({
  columns: createColumns(4, (index) => defineColumn(`value${index}`, type, generateCell, field)),
});
const extendMixedTable = (last) => ({ columns: [...mixed.columns, last] });

const hex = (random, digits) => padNumber(random(16 ** digits).toString(16), digits);
const uuid = (random) =>
  `${hex(random, 8)}-${hex(random, 4)}-4${hex(random, 3)}-a${hex(random, 3)}-${hex(random, 6)}${hex(random, 6)}`;
const point = (random) => `${decimal(170, 4)(random)}, ${decimal(80, 4)(random)}`;
const object = quoted((random) => `{"kind":"${word(random)}","count":${random(100)}}`);
const phrase = repeatJoined(2, 5, word);
const SIZES = ["small", "medium", "large", "huge"];
const COUNTED = {
  type: "object",
  required: ["kind"],
  properties: { count: { type: "integer", minimum: 0 } },
};

const TYPES = {
  string: createFourColumnTable("string", phrase),
  integer: createFourColumnTable("integer", integer(1e6)),
  number: createFourColumnTable("number", decimal(1e4, 2)),
  boolean: createFourColumnTable("boolean", oneOf(["true", "false"])),
  date: createFourColumnTable("date", cells.isoDate),
  time: createFourColumnTable("time", cells.daytime),
  datetime: createFourColumnTable("datetime", (random) => `${cells.localDatetime(random)}Z`),
  year: createFourColumnTable("year", (random) => `${1900 + random(127)}`),
  yearmonth: createFourColumnTable("yearmonth", cells.yearMonth),
  duration: createFourColumnTable("duration", (random) => `P${random(30)}DT${random(24)}H${random(60)}M`),
  list: createFourColumnTable("list", repeatJoined(1, 5, integer(1000), "|"), {
    delimiter: "|",
    itemType: "integer",
  }),
  array: createFourColumnTable(
    "array",
    quoted((random) => `[${repeatJoined(1, 5, integer(1000), ",")(random)}]`),
  ),
  object: createFourColumnTable("object", object),
  geopoint: createFourColumnTable("geopoint", quoted(point)),
  geojson: createFourColumnTable(
    "geojson",
    quoted((random) => `{"type":"Point","coordinates":[${point(random)}]}`),
  ),
  email: createFourColumnTable("string", cells.email, { format: "email" }),
  uri: createFourColumnTable("string", (random) => `https://example.com/${word(random)}?id=${random(1e6)}`, {
    format: "uri",
  }),
  uuid: createFourColumnTable("string", uuid, { format: "uuid" }),
  binary: createFourColumnTable("string", (random) => btoa(phrase(random)), { format: "binary" }),
  enum: createFourColumnTable("string", oneOf(SIZES), { constraints: { enum: SIZES } }),
  pattern: createFourColumnTable("string", cells.code, { constraints: { pattern: "[A-Z]{2}-\\d{6}" } }),
  jsonSchema: createFourColumnTable("object", object, { constraints: { jsonSchema: COUNTED } }),
};

export const distinct = { ...mixed, isDistinct: true };

const fieldsWithoutFormats = german.columns.map(
  ({ field: { format, decimalChar, groupChar, ...field } }) => field,
);
const renameField = ({ field }) => ({ ...field, name: `new ${field.name}` });

const defineOptionFeature = (label, options, more) => ({ label, options, ...more });
const defineArchiveFeature = (packing) => ({ label: `\`.${packing}\``, packing });
const defineOutputFeature = (label, options) => ({ label, verb: "convert", options });
const defineGroup = (prefix, names, generateCell) =>
  Object.fromEntries(names.map((name) => [`${prefix}-${name}`, generateCell(name)]));

export const FEATURES = {
  ...defineGroup("verb", ["validate", "convert", "read", "infer"], (verb) => ({
    label: `\`${verb}\``,
    verb,
  })),
  "verb-convert-inferred": {
    label: "`convert` with no schema",
    verb: "convert",
    base: { schema: undefined },
  },

  "repair-none": {
    label: "Clean file, against `strict`",
    base: { strict: true },
    options: { strict: false },
  },
  "repair-tenth": {
    label: "10% of rows repaired",
    table: { ...mixed, damagedEvery: 10 },
    plainTable: mixed,
  },
  "invalid-validate": { label: "Every row invalid", table: { ...mixed, invalidEvery: 1 }, plainTable: mixed },
  "invalid-convert": {
    label: "Every row invalid, `convert`",
    verb: "convert",
    table: { ...mixed, invalidEvery: 1 },
    plainTable: mixed,
  },
  "formats-inferred": {
    label: "Formats that the schema omits",
    table: german,
    options: { schema: { fields: fieldsWithoutFormats } },
  },

  "option-keys": defineOptionFeature("`keys`, an integer", { keys: ["id"] }, { table: distinct }),
  "option-keys-compound": defineOptionFeature(
    "`keys`, text and integer",
    { keys: ["sku", "id"] },
    { table: distinct },
  ),
  "option-references": defineOptionFeature("`references`, 500 keys", {
    schema: {
      fields: mixed.columns.map(({ field }) => field),
      foreignKeys: [{ fields: "stock", reference: { resource: "levels", fields: "level" } }],
    },
    references: { levels: `level\n${Array.from({ length: 500 }, (_, level) => `${level}\n`).join("")}` },
  }),
  "option-columns": defineOptionFeature("`columns`", {
    columns: Object.fromEntries(
      mixed.columns.toReversed().map((it) => [it.field.name, renameField(it).name]),
    ),
    schema: { fields: mixed.columns.map(renameField) },
  }),
  "option-headerCase": defineOptionFeature("`headerCase`", { headerCase: "snake" }),
  "option-transforms": defineOptionFeature("`transforms`", {
    fields: {
      name: { transforms: ["trim", "capitalize"] },
      notes: { transforms: ["collapseSpaces", "upper"] },
    },
  }),
  "option-datePatterns": defineOptionFeature(
    "`datePatterns`",
    { datePatterns: { due: "d MMM yyyy" }, fields: { due: { type: "date" } } },
    {
      table: extendMixedTable(
        defineColumn(
          "due",
          "string",
          (random) => `${1 + random(28)} ${oneOf(["Jan", "Jul", "Oct"])(random)} 2026`,
        ),
      ),
    },
  ),
  "option-arraySeparator": defineOptionFeature(
    "`arraySeparator`, no schema",
    { arraySeparator: "|" },
    {
      table: extendMixedTable(defineColumn("sizes", "string", repeatJoined(1, 4, integer(50), "|"))),
      base: { schema: undefined },
    },
  ),
  "option-timeZone": defineOptionFeature(
    "`timeZone`",
    { fields: { sold: { timeZone: "Europe/Berlin" } } },
    { table: extendMixedTable(defineColumn("sold", "datetime", cells.localDatetime)) },
  ),
  "option-phone": {
    label: "Phone numbers",
    table: extendMixedTable(
      defineColumn("phone", "string", (random) => `(415) ${260 + random(30)}-${padNumber(random(1e4), 4)}`),
    ),
    options: { fields: { phone: { format: "phone", region: "US" } } },
  },

  ...MAPPING_FEATURES,

  "hook-converters": { label: "`converters`, one column", hook: "converters" },
  "hook-rowSchema": { label: "`rowSchema`, Zod", hook: "rowSchema" },
  "schema-zod": { label: "Zod as `schema`", hook: "zod" },
  "schema-zod-read": { label: "Zod as `schema`, `read`", verb: "read", hook: "zod" },
  "schema-zod-refined": { label: "Zod as `schema`, with a refinement", hook: "zodRefined" },
  "hook-checkRows": { label: "`checkRows`", hook: "checkRows" },

  ...defineGroup("input", ["gz", "zip", "tar.gz"], defineArchiveFeature),
  "input-age": {
    label: "`decryptWith`",
    packing: "age",
    options: () => ({ decryptWith: getAgeKey().identity }),
  },

  ...defineGroup("output", ["spreadsheet", "json", "ndjson"], (format) =>
    defineOutputFeature(`\`format: "${format}"\``, { format }),
  ),
  "output-gzip": defineOutputFeature("`compress`", { compress: "gzip" }),
  "output-age": defineOutputFeature("`encryptTo`", () => ({ encryptTo: getAgeKey().recipient })),

  ...defineGroup("type", Object.keys(TYPES), (type) => ({ label: `Only ${type}`, table: TYPES[type] })),
};
