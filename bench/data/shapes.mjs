// The files on which the peers are compared. `files.mjs` describes the properties of a table and a column.

import * as cells from "./cells.mjs";

const { decimal, integer, oneOf, quoted, repeatJoined, withProbability, word } = cells;

const CATEGORIES = ["Lighting", "Furniture", "Kitchen", "Garden", "Textiles"];
const STATES = ["offen", "bezahlt", "überfällig"];

export const defineColumn = (name, type, generateCell, { invalid, damaged, ...field } = {}) => ({
  field: { name, type, ...field },
  generateCell,
  invalid,
  damaged,
});

export const createColumns = (count, generateCell) =>
  Array.from({ length: count }, (_, index) => generateCell(index + 1));

const id = defineColumn("id", "integer", (_, row) => `${row + 1}`, {
  constraints: { required: true, minimum: 1 },
  invalid: "-1",
});

const phrase = repeatJoined(2, 5, word);
const listing = quoted(repeatJoined(2, 3, repeatJoined(1, 2, word), ", "));
const note = withProbability(80, (random) => (random(5) ? phrase : listing)(random));

function prose(random) {
  const chance = random(100);
  if (chance < 4) return cells.foreignWord(random);
  if (chance < 6) return `"${word(random)}"`;
  if (chance < 9) return `${word(random)}.\n${word(random)}`;
  return chance < 17 ? `${word(random)},` : word(random);
}

export const SHAPES = {
  mixed: {
    label: "Mixed types",
    columns: [
      id,
      defineColumn("name", "string", repeatJoined(2, 3, word), {
        constraints: { required: true, maxLength: 60 },
        invalid: "",
      }),
      defineColumn("sku", "string", cells.code, {
        constraints: { minLength: 9, maxLength: 9 },
        invalid: "AB-1",
      }),
      defineColumn("category", "string", oneOf(CATEGORIES), {
        constraints: { enum: CATEGORIES },
        invalid: "Toys",
      }),
      defineColumn("price", "number", decimal(2000, 2), { constraints: { minimum: 0 }, invalid: "-4.50" }),
      defineColumn("stock", "integer", integer(500), { constraints: { maximum: 10_000 }, invalid: "many" }),
      defineColumn("active", "boolean", oneOf(["true", "false"])),
      defineColumn("added", "date", cells.isoDate),
      defineColumn("notes", "string", note, {
        damaged: ["small, bright, and easy to clean", 'fits a 12" shelf', '"the "oak" finish"'],
      }),
    ],
  },
  german: {
    label: "Windows-1252, semicolons",
    delimiter: ";",
    encoding: "windows-1252",
    lineEnd: "\r\n",
    options: { region: "DE" },
    columns: [
      defineColumn("Beleg", "string", cells.code, {
        constraints: { required: true, pattern: "[A-Z]{2}-[0-9]{6}" },
        invalid: "ab-12",
      }),
      defineColumn("Datum", "date", cells.dayFirstDate, { format: "%d.%m.%Y" }),
      defineColumn(
        "Kunde",
        "string",
        oneOf(["Müller GmbH", "Schäfer & Söhne", "Weiß KG", "Becker AG", "Café Noël"]),
      ),
      defineColumn("Betrag", "number", cells.germanDecimal, {
        decimalChar: ",",
        groupChar: ".",
        constraints: { minimum: 0 },
        invalid: "-4,50",
      }),
      defineColumn("Menge", "integer", integer(200), { invalid: "viele" }),
      defineColumn("Status", "string", oneOf(STATES), { constraints: { enum: STATES } }),
      defineColumn("Zweck", "string", repeatJoined(2, 5, cells.germanWord)),
    ],
  },
  text: {
    label: "Long quoted text",
    columns: [
      id,
      defineColumn("title", "string", quoted(repeatJoined(3, 7, word)), { constraints: { required: true } }),
      defineColumn("body", "string", quoted(repeatJoined(20, 140, prose)), {
        constraints: { maxLength: 5000 },
      }),
      defineColumn("rating", "integer", integer(6), { constraints: { maximum: 5 }, invalid: "11" }),
    ],
  },
  numeric: {
    label: "60 numeric columns",
    columns: createColumns(60, (index) =>
      index % 3
        ? defineColumn(
            `m${index}`,
            "number",
            decimal(1000, 1 + (index % 4)),
            index === 31 ? { invalid: "1x" } : {},
          )
        : defineColumn(`m${index}`, "integer", integer(100_000)),
    ),
  },
  short: {
    label: "Two short columns",
    columns: [
      defineColumn("state", "string", oneOf(["CA", "NY", "TX", "WA", "OH"]), {
        constraints: { required: true },
      }),
      defineColumn("count", "integer", integer(1000), { constraints: { minimum: 0 }, invalid: "-1" }),
    ],
  },
  wide: {
    label: "2,000 columns",
    columns: [
      id,
      ...createColumns(1999, (index) =>
        index % 4
          ? defineColumn(`q${index}`, "integer", integer(100))
          : defineColumn(`q${index}`, "string", word),
      ),
    ],
  },
  sparse: {
    label: "Mostly empty",
    columns: [
      id,
      ...createColumns(39, (index) =>
        index % 2
          ? defineColumn(`extra${index}`, "number", withProbability(8, decimal(100, 2)))
          : defineColumn(`extra${index}`, "string", withProbability(8, word)),
      ),
    ],
  },
  cjk: {
    label: "CJK text",
    columns: [
      id,
      defineColumn("名前", "string", repeatJoined(1, 3, cells.cjkWord, ""), {
        constraints: { maxLength: 20 },
      }),
      defineColumn("感想", "string", repeatJoined(8, 30, cells.cjkWord, ""), {
        constraints: { required: true },
      }),
      defineColumn("価格", "integer", integer(50_000)),
    ],
  },
  datetimes: {
    label: "Date-times",
    columns: [
      id,
      defineColumn("created", "datetime", (random) => `${cells.localDatetime(random)}Z`),
      defineColumn("paid", "datetime", (random) => `${cells.localDatetime(random)}.${100 + random(900)}Z`),
      defineColumn("shipped", "datetime", (random) => `${cells.localDatetime(random)}+0${1 + random(9)}:00`),
      defineColumn("due", "date", cells.isoDate),
    ],
  },
};
