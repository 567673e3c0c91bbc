// pyarrow and DuckDB read the Parquet and Arrow output back with every value and type equal.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convert } from "csv-preflight";
import {
  createChunkedStream,
  createInfiniteSource,
  createRecordingSink,
  HEADER,
  schema,
} from "../support/tables.mjs";
import { formatQuotedTable, saveBlob } from "./files.mjs";
import { runPython } from "./python.mjs";

const FORMATS = ["parquet", "arrow"];

/** Returns a seeded function that gives an integer below its argument. */
function createRandom(seed) {
  let state = seed;
  return (bound) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
}

const pick = (random, choices) => choices[random(choices.length)];
const generateDigits = (random, count) =>
  Array.from({ length: count }, (_, index) => (index ? random(10) : 1 + random(9))).join("");
const generateSign = (random) => pick(random, ["", "-"]);
/** An instant in whole seconds, within `years` of 1970. */
const generateInstant = (random, years) =>
  new Date((random(years * 730) - years * 365) * 864e5 + random(86_400) * 1000);
const toTicks = (date, fraction) =>
  `${BigInt(date.getTime() / 1000) * 10n ** BigInt(fraction.length) + BigInt(fraction)}`;
const same = (text) => [text, text];

/** Each has a field, the types that pyarrow and DuckDB show, and a generator of `[cell, expected value]`. */
const COLUMNS = [
  [
    {},
    "string",
    "VARCHAR",
    (random) => same(pick(random, ["007", "Zoë 😀", 'a,"b"\n', " ", "x".repeat(1 + random(80))])),
  ],
  [
    { type: "integer" },
    "int64",
    "BIGINT",
    (random) => same(generateSign(random) + generateDigits(random, 1 + random(15))),
  ],
  [
    { type: "integer" },
    "int64",
    "BIGINT",
    (random) =>
      same(pick(random, ["9223372036854775807", "-9223372036854775808", generateDigits(random, 18), "0"])),
  ],
  [
    { type: "integer" },
    "decimal128(38, 0)",
    "DECIMAL(38,0)",
    (random) => same(generateSign(random) + generateDigits(random, pick(random, [1, 20, 38]))),
  ],
  [
    { type: "number", decimalChar: "," },
    "double",
    "DOUBLE",
    (random) => {
      const text = `${generateSign(random)}${random(1e6)}.${generateDigits(random, 1 + random(8))}`;
      return [text.replace(".", ","), Number(text)];
    },
  ],
  [
    { type: "number" },
    "double",
    "DOUBLE",
    (random) => {
      const number = pick(random, [random(1e9) / 7, 10 ** (random(600) - 300) / 3, 5e-324, -0.1, Number.NaN]);
      return random(20) ? [`${number}`, number] : ["-INF", Number.NEGATIVE_INFINITY];
    },
  ],
  [
    { type: "number" },
    "decimal128(38, 18)",
    "DECIMAL(38,18)",
    (random) => {
      const whole = generateSign(random) + generateDigits(random, 1 + random(20));
      const fraction = generateDigits(random, pick(random, [2, 18]));
      return [`${whole}.${fraction}`, `${whole}.${fraction.padEnd(18, "0")}`];
    },
  ],
  [
    { type: "boolean" },
    "bool",
    "BOOLEAN",
    (random) =>
      pick(random, [
        ["yes", true],
        ["false", false],
      ]),
  ],
  [{ type: "year" }, "int64", "BIGINT", (random) => same(generateDigits(random, 4))],
  [
    { type: "date" },
    "date32[day]",
    "DATE",
    (random) =>
      same(
        pick(random, [generateInstant(random, 400).toISOString().slice(0, 10), "0001-01-01", "9999-12-31"]),
      ),
  ],
  [
    { type: "time" },
    "time64[us]",
    "TIME",
    (random) => {
      const [time, fraction] = [new Date(random(86_400) * 1000), generateDigits(random, 6)];
      return [`${time.toISOString().slice(11, 19)}.${fraction}`, toTicks(time, fraction)];
    },
  ],
  [
    { type: "datetime" },
    "timestamp[us]",
    "TIMESTAMP",
    (random) => {
      const [instant, fraction] = [generateInstant(random, 400), generateDigits(random, 1 + random(6))];
      return [`${instant.toISOString().slice(0, 19)}.${fraction}`, toTicks(instant, fraction.padEnd(6, "0"))];
    },
  ],
  [
    { type: "datetime" },
    "timestamp[ns]",
    "TIMESTAMP_NS",
    (random) => {
      const [instant, fraction] = [generateInstant(random, 200), generateDigits(random, 9)];
      return [`${instant.toISOString().slice(0, 19)}.${fraction}`, toTicks(instant, fraction)];
    },
  ],
  [
    { type: "datetime" },
    "timestamp[us, tz=UTC]",
    "TIMESTAMP WITH TIME ZONE",
    (random) => {
      const text =
        generateInstant(random, 200).toISOString().slice(0, 19) + pick(random, ["Z", "+05:30", "-08:00"]);
      return [text, toTicks(new Date(text), "000000")];
    },
  ],
  [{ type: "object" }, "string", "VARCHAR", (random) => same(`{"a":[${random(9)}]}`)],
];

function toListColumn([field, arrowType, duckdbType, generate]) {
  const generateList = (random) => {
    const items = Array.from({ length: 1 + random(3) }, () => generate(random));
    return [items.map(([cell]) => cell).join("|"), items.map(([, value]) => value)];
  };
  const listField = { ...field, type: "list", itemType: field.type, delimiter: "|" };
  return [listField, `list<element: ${arrowType}>`, `${duckdbType}[]`, generateList];
}

const ITEM_COLUMNS = [
  [{}, "string", "VARCHAR", (random) => same(pick(random, ["a", "Zoë", "007"]))],
  ...COLUMNS.filter(([{ type }]) => type && type !== "year" && type !== "object"),
];
const ALL_COLUMNS = [...COLUMNS, ...ITEM_COLUMNS.map(toListColumn)];

/** Python prints doubles in its own way. */
function parseDoubles(value) {
  if (Array.isArray(value)) return value.map(parseDoubles);
  return value === null ? null : Number(value.replace("inf", "Infinity"));
}

/** What both readers find in `blob`, as lists of `{ name, type, values }`. */
async function readBack(blob, format) {
  const [file] = runPython("run_columnar.py", [await saveBlob(`${crypto.randomUUID()}.${format}`, blob)]);
  for (const column of [...file.pyarrow, ...file.duckdb])
    if (/double/i.test(column.type)) column.values = parseDoubles(column.values);
  return file;
}

/** Each column as `[type, ...values]`, as pyarrow reads the Arrow output. */
async function convertToColumns(source, options) {
  const { blob } = await convert(source, { format: "arrow", ...options });
  return (await readBack(blob, "arrow")).pyarrow.map(({ type, values }) => [type, ...values]);
}

for (const format of FORMATS) {
  // The larger table has several batches, and outgrows the writer's sample.
  for (const [seed, rowCount] of [
    [1, 60],
    [2, 2500],
  ]) {
    test(`${format}: a generated table of ${rowCount} rows is read back equal`, async () => {
      const random = createRandom(seed);
      const generateRow = () => ALL_COLUMNS.map((column) => (random(8) ? column[3](random) : [null, null]));
      const rows = Array.from({ length: rowCount }, generateRow);
      const fields = ALL_COLUMNS.map(([field], index) => ({ name: `column "${index}".é`, ...field }));
      const csv = formatQuotedTable([
        fields.map(({ name }) => name),
        ...rows.map((row) => row.map(([cell]) => cell)),
      ]);
      const { blob } = await convert(csv, { schema: { fields }, format });
      const file = await readBack(blob, format);
      for (const [reader, typeIndex] of [
        ["pyarrow", 1],
        ["duckdb", 2],
      ]) {
        assert.equal(file[reader].length, fields.length);
        for (const [index, { name }] of fields.entries()) {
          const expected = {
            name,
            type: ALL_COLUMNS[index][typeIndex],
            values: rows.map((row) => row[index][1]),
          };
          assert.deepEqual(file[reader][index], expected);
        }
      }
      assert.deepEqual(file.rowGroupCodecs, format === "parquet" ? ["SNAPPY"] : null);
      assert.match(blob.type, new RegExp(`^application/vnd.apache.${format}`));
    });
  }

  test(`${format}: a table without rows has its types`, async () => {
    const { duckdb } = await readBack((await convert(HEADER, { schema, format })).blob, format);
    assert.deepEqual(duckdb, [
      { name: "id", type: "BIGINT", values: [] },
      { name: "name", type: "VARCHAR", values: [] },
      { name: "price", type: "DOUBLE", values: [] },
    ]);
  });

  test(`${format}: \`to\` receives output before the source has ended`, async () => {
    const [source, controller] = [createInfiniteSource(), new AbortController()];
    const sink = createRecordingSink(() => sink.chunks.length > 1 && controller.abort());
    const conversion = convert(source.stream, { schema, format, to: sink.stream, signal: controller.signal });
    await assert.rejects(conversion, { name: "AbortError" });
  });
}

test("the empty string and the empty list are not null", async () => {
  const fields = [{ name: "id" }, { name: "text" }, { name: "list", type: "list" }];
  const columns = await convertToColumns('id,text,list\n1,,\n2,NULL,NULL\n3,a,",b,"\n', {
    schema: { fields, missingValues: ["NULL"] },
  });
  assert.deepEqual(columns.slice(1), [
    ["string", "", null, "a"],
    ["list<element: string>", [], null, ["", "b", ""]],
  ]);
});

test("a number that a double would round makes its column a decimal", async () => {
  const fields = ["a", "b", "c"].map((name) => ({ name, type: "number" }));
  const csv = "a,b,c\n9007199254740993,9007199254740992,0.10000000000000001\n0.5,0.5,1e-20\n";
  assert.deepEqual(await convertToColumns(csv, { schema: { fields } }), [
    ["decimal128(38, 1)", "9007199254740993.0", "0.5"],
    ["double", 9007199254740992, 0.5],
    ["decimal128(38, 20)", "0.10000000000000001000", "0.00000000000000000001"],
  ]);
});

test("values from the app's functions keep their types", async () => {
  const validate = ({ id, due }) => ({
    value: {
      id: id / 2,
      due: new Date(due),
      big: 2n ** 62n,
      flag: id > 1,
      at: new Date(0),
      mixed: id > 1 ? "x" : 1,
    },
  });
  const fields = [
    { name: "id", type: "integer" },
    { name: "due", type: "date" },
  ];
  const options = { schema: { fields }, rowSchema: { "~standard": { version: 1, validate } } };
  assert.deepEqual(await convertToColumns("id,due\n1,2026-03-31\n2,1969-12-31\n", options), [
    ["double", 0.5, 1],
    ["date32[day]", "2026-03-31", "1969-12-31"],
    ["int64", "4611686018427387904", "4611686018427387904"],
    ["bool", false, true],
    ["timestamp[us, tz=UTC]", "0", "0"],
    ["string", "1", "x"],
  ]);
});

const LATE_NUMBER = "0.1234567890123456789012";
/** The last row comes after the writer's sample. */
const LATE_CSV = `note,amount\n${`${"x".repeat(1000)},2.5\n`.repeat(4000)}last,${LATE_NUMBER}\n`;
const createLateSchema = (field) => ({
  fields: [{ name: "note" }, { name: "amount", type: "number", ...field }],
});

test("the type does not depend on where in the file a value is", async () => {
  const schema = createLateSchema();
  const { blob } = await convert(LATE_CSV, { schema, format: "parquet" });
  const { type, values } = (await readBack(blob, "parquet")).duckdb[1];
  assert.deepEqual(
    [type, values.length, values[0], values.at(-1)],
    ["DECIMAL(38,22)", 4001, "2.5".padEnd(24, "0"), LATE_NUMBER],
  );

  const [expected, progress, sinks] = [
    await blob.bytes(),
    [],
    [createRecordingSink(), createRecordingSink()],
  ];
  let checkedRowCount = 0;
  const checkRows = (rows) => {
    checkedRowCount += rows.length;
  };
  for (const [source, options, sink] of [
    [createChunkedStream(LATE_CSV, 1 << 16), { schema }],
    [LATE_CSV, { schema, onProgress: ({ bytes }) => progress.push(bytes) }],
    [LATE_CSV, { schema, checkRows }],
    [LATE_CSV, {}, sinks[0]],
    [LATE_CSV, { schema: createLateSchema({ as: "string" }) }, sinks[1]],
  ]) {
    const result = await convert(source, { ...options, format: "parquet", to: sink?.stream });
    assert.ok(
      Buffer.from(await (result.blob ?? new Blob(sink.chunks)).bytes()).equals(expected),
      Object.keys(options).join(),
    );
  }
  assert.equal(checkedRowCount, 4001);
  assert.deepEqual(
    progress,
    progress.toSorted((a, b) => a - b),
  );
});

test("with `to`, a late value that needs another type is an error that says what to do", async () => {
  const sink = createRecordingSink();
  await assert.rejects(convert(LATE_CSV, { schema: createLateSchema(), format: "arrow", to: sink.stream }), {
    code: "limit",
    details: { limit: "column-type", line: "4002", column: "amount" },
    message: /^Line 4002, column "amount", has "0\.1234567890123456789012".*as: "string"/,
  });
  assert.equal(sink.state, "aborted");
});

test("a column that no type holds is an error at the first value that shows it", async () => {
  for (const [type, first, second, message] of [
    ["integer", "1", "1".repeat(39), /38 digits/],
    ["number", "1e300", LATE_NUMBER, /38 digits/],
    ["number", LATE_NUMBER, "NaN", /NaN or an infinity/],
    ["datetime", "2026-03-31T10:00:00", "2026-03-31T10:00:00Z", /with and without a time zone.*"timeZone"/],
    ["time", "10:00:00Z", "10:00:00", /with and without a time zone/],
    ["datetime", "2026-03-31T10:00:00.123456789", "9999-12-31T00:00:00", /1678 to 2261/],
    ["time", "10:00:00", "10:00:00.1234567891", /nanoseconds/],
  ]) {
    const options = { schema: { fields: [{ name: "x", type }] }, format: "parquet" };
    const details = { limit: "format", line: "3", column: "x" };
    await assert.rejects(convert(`x\n${first}\n${second}\n${first}\n`, options), {
      code: "limit",
      details,
      message,
    });
  }
});
