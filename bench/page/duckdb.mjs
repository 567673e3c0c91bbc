// DuckDB-Wasm in its own worker, told the dialect and the types, with the constraints as a WHERE.

import { AsyncDuckDB, DuckDBDataProtocol, VoidLogger } from "@duckdb/duckdb-wasm";

const TYPES = {
  string: "VARCHAR",
  integer: "BIGINT",
  number: "DOUBLE",
  boolean: "BOOLEAN",
  date: "DATE",
  datetime: "TIMESTAMP",
};

const CONSTRAINTS = {
  required: (column) => `${column} IS NOT NULL`,
  minimum: (column, limit) => `${column} >= ${limit}`,
  maximum: (column, limit) => `${column} <= ${limit}`,
  minLength: (column, limit) => `length(${column}) >= ${limit}`,
  maxLength: (column, limit) => `length(${column}) <= ${limit}`,
  enum: (column, allowed) => `${column} IN (${allowed.map((it) => `'${it}'`)})`,
};

function buildAcceptedRowsQuery(name, { fields }, { delimiter }) {
  const types = fields.map((field) => `'${field.name}': '${TYPES[field.type]}'`);
  const tests = fields.flatMap(({ name, constraints = {} }) =>
    Object.entries(constraints).map(([kind, limit]) => {
      const test = CONSTRAINTS[kind](`"${name}"`, limit);
      return constraints.required ? test : `("${name}" IS NULL OR ${test})`;
    }),
  );
  return `FROM read_csv('${name}', columns = {${types}}, header = true, auto_detect = false,
    delim = '${delimiter}', quote = '"', escape = '"', ignore_errors = true) WHERE ${tests.join(" AND ") || true}`;
}

async function startDatabase() {
  const database = new AsyncDuckDB(new VoidLogger(), new Worker("/duckdb/duckdb-browser-eh.worker.js"));
  await database.instantiate(new URL("/duckdb/duckdb-eh.wasm", location.href).href);
  return { database, connection: await database.connect() };
}

let databasePromise;

export async function duckdb(file, { verb, schema, dialect, options }) {
  databasePromise ??= startDatabase();
  const { database, connection } = await databasePromise;
  const queryScalar = async (query) => (await connection.query(query)).getChildAt(0).get(0);
  await database.registerFileHandle(file.name, file, DuckDBDataProtocol.BROWSER_FILEREADER, true);
  try {
    if (verb === "infer") {
      const columns = await queryScalar(
        `SELECT len(Columns) FROM sniff_csv('${file.name}', sample_size = -1)`,
      );
      return { columns: Number(columns) };
    }
    const rows = buildAcceptedRowsQuery(file.name, schema, dialect);
    if (verb === "validate") {
      // A column that the query doesn't use is never cast, and so never checked. Text needs no cast.
      const typed = schema.fields
        .filter(({ type }) => type !== "string")
        .map(({ name }) => `count("${name}")`);
      return { accepted: Number(await queryScalar(`SELECT count(*), ${typed} ${rows}`)) };
    }
    if (options.format === "arrow") return { accepted: (await connection.query(rows)).numRows };
    const accepted = Number(await queryScalar(`COPY (${rows}) TO 'output.csv' (HEADER)`));
    return { accepted, blob: new Blob([await database.copyFileToBuffer("output.csv")]) };
  } finally {
    await database.dropFiles();
  }
}
