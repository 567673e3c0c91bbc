// uDSV, streaming, with one function of straight-line checks compiled for the schema.
// Where a lax check is quicker than an exact one (`+cell` takes hexadecimal too), uDSV gets the lax one.

import { inferSchema, initParser } from "udsv";

/** Text of this size stays in the young generation and the processor's cache. */
const CHUNK_BYTES = 1 << 16;
const encoder = new TextEncoder();

const helpers = {
  isDay(year, month, day) {
    if (!(year >= 0 && month >= 1 && month <= 12 && day >= 1)) return false;
    return day <= 28 || day <= new Date(Date.UTC(year, month, 0)).getUTCDate();
  },
  /** The value of the two digits at `at`, or NaN. */
  pair(text, at) {
    const tens = text.charCodeAt(at) - 48;
    const ones = text.charCodeAt(at + 1) - 48;
    return tens >>> 0 < 10 && ones >>> 0 < 10 ? tens * 10 + ones : Number.NaN;
  },
  /** For a short plain number this is quicker than `+text`, and as exact. */
  toNumber(text) {
    if (text.length > 15) return +text;
    let digits = 0;
    let scale = 0;
    for (let at = 0; at < text.length; at++) {
      const digit = text.charCodeAt(at) - 48;
      if (digit >>> 0 < 10) {
        digits = digits * 10 + digit;
        scale *= 10;
      } else if (digit === -2 && scale === 0 && at > 0) scale = 1;
      else return +text;
    }
    return scale ? digits / scale : digits;
  },
  needsQuotes: /[",\r\n]/,
};

const isDate = (cell, [year, month, day], separator, [first, second]) =>
  `${cell}.length === 10 && ${cell}[${first}] === "${separator}" && ${cell}[${second}] === "${separator}" && isDay(` +
  `pair(${cell}, ${year}) * 100 + pair(${cell}, ${year + 2}), pair(${cell}, ${month}), pair(${cell}, ${day}))`;

/** Source code for a non-empty cell: its `value`, the `isValid` test, and any `normal` or `written` form. */
function generateCellCode({ type, format, decimalChar, groupChar }, cell, value) {
  switch (type) {
    case "integer":
      return { value: `toNumber(${cell})`, isValid: `Number.isInteger(${value})` };
    case "number": {
      const plain = `${cell} = ${cell}.replace("${groupChar}", "").replace("${decimalChar}", ".")`;
      return { value: `toNumber(${decimalChar ? plain : cell})`, isValid: `${value} === ${value}` };
    }
    case "boolean":
      return { value: `${cell} === "true"`, isValid: `${value} || ${cell} === "false"` };
    case "date": {
      if (!format) return { value: cell, isValid: isDate(cell, [0, 5, 8], "-", [4, 7]) };
      const iso = `${cell}.slice(6) + "-" + ${cell}.slice(3, 5) + "-" + ${cell}.slice(0, 2)`;
      return { value: cell, isValid: isDate(cell, [6, 3, 0], ".", [2, 5]), normal: iso };
    }
    case "datetime":
      return {
        value: `Date.parse(${cell})`,
        isValid: `${value} === ${value}`,
        normal: `${cell}.endsWith("Z") ? ${cell} : new Date(${value}).toISOString()`,
      };
    default:
      return {
        value: cell,
        isValid: "true",
        written: `needsQuotes.test(${cell}) ? '"' + ${cell}.replaceAll('"', '""') + '"' : ${cell}`,
      };
  }
}

const CONSTRAINTS = {
  minimum: (value, limit) => `${value} >= ${limit}`,
  maximum: (value, limit) => `${value} <= ${limit}`,
  minLength: (value, limit) => `${value}.length >= ${limit}`,
  maxLength: (value, limit) => `${value}.length <= ${limit}`,
  enum: (value, allowed) => allowed.map((it) => `${value} === ${JSON.stringify(it)}`).join(" || "),
  pattern: (value) => `${value}Pattern.test(${value})`,
};

/** A function from a row's cells to `true`, a line of CSV or an object; or to `undefined` if the row is invalid. */
function compileRowCheck(verb, fields) {
  let patterns = "";
  const steps = fields.map((field, index) => {
    const { required, ...constraints } = field.constraints ?? {};
    const cellCode = generateCellCode(field, "cell", "value");
    const name = `value${index}`;
    if (constraints.pattern) patterns += `const ${name}Pattern = /^(?:${constraints.pattern})$/;`;
    const tests = Object.entries(constraints).map(([kind, limit]) => CONSTRAINTS[kind](name, limit));
    const result = {
      validate: "",
      convert: `line += ${cellCode.normal ?? cellCode.written ?? "cell"};`,
      read: cellCode.normal ? `${name} = ${cellCode.normal};` : "",
    };
    return `
      cell = row[${index}];
      let ${name} = null;
      if (cell !== "") {
        const value = ${name} = ${cellCode.value};
        if (!((${[cellCode.isValid, ...tests].join(") && (")}))) return;
        ${result[verb]}
      } ${required ? "else return;" : ""}
      ${verb === "convert" ? `line += "${index + 1 < fields.length ? "," : "\\r\\n"}";` : ""}`;
  });
  const properties = fields.map(({ name }, index) => `${JSON.stringify(name)}: value${index}`);
  const result = { validate: "true", convert: "line", read: `{ ${properties} }` }[verb];
  const source = `${patterns} return (row) => { let cell, line = ""; ${steps.join("")} return ${result}; };`;
  return new Function(...Object.keys(helpers), source)(...Object.values(helpers));
}

/** Kept between rounds, so that they stay optimised. */
const compiled = new Map();

export async function udsv(file, { verb, schema, dialect }) {
  const key = verb + JSON.stringify(schema);
  if (!compiled.has(key)) compiled.set(key, compileRowCheck(verb, schema.fields));
  const check = compiled.get(key);
  const parts = [`${schema.fields.map(({ name }) => name)}\r\n`];
  let accepted = 0;
  let lines = "";
  let batch = [];

  function onRow(row) {
    const result = check(row);
    if (result === undefined) return;
    accepted++;
    if (verb === "convert") lines += result;
    else if (verb === "read") batch.push(result);
  }

  const decoder = new TextDecoder(dialect.encoding);
  let parser;
  for await (const bytes of file.stream()) {
    for (let start = 0; start < bytes.length; start += CHUNK_BYTES) {
      const text = decoder.decode(bytes.subarray(start, start + CHUNK_BYTES), { stream: true });
      parser ??= initParser(inferSchema(text, { col: dialect.delimiter, row: dialect.lineEnd }));
      parser.chunk(text, parser.stringArrs, onRow);
      if (verb === "convert") parts.push(encoder.encode(lines));
      lines = "";
      batch = [];
    }
  }
  parser.end();
  return { accepted, blob: verb === "convert" ? new Blob([...parts, lines]) : undefined };
}

/** The data rows in an implementation's output. */
export async function countRows(blob) {
  const text = await blob.text();
  let rows = 0;
  initParser(inferSchema(text, { col: "," })).stringArrs(text, () => void rows++);
  return rows;
}
