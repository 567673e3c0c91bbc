// An app's code, the same on every platform and under every bundler. Between them, its calls load every asset.

import { convert, infer, outputSchema, read, validate, validateRows } from "csv-preflight";

const schema = {
  fields: [
    { name: "code", constraints: { pattern: "[A-Z]{2}-\\d+", unique: true } },
    { name: "name", transforms: ["trim"] },
    { name: "price", type: "number", constraints: { minimum: 0 } },
    { name: "seen", type: "datetime", timeZone: "Europe/Berlin" },
    { name: "phone", format: "phone", region: "DE" },
  ],
};

const toBase64 = async (blob) =>
  btoa(Array.from(new Uint8Array(await blob.arrayBuffer()), (byte) => String.fromCharCode(byte)).join(""));
const captureError = (call) =>
  call.then(
    () => "none",
    ({ name, code, message }) => ({ name, code, message }),
  );

/** Returns all results as JSON text. */
export async function runScenario({ files, identity, recipient }) {
  const createFile = (name) =>
    new File([Uint8Array.from(atob(files[name]), (letter) => letter.charCodeAt(0))], name);
  const options = { schema, region: "DE", onInvalid: "skip", decryptWith: identity };
  const observed = { inferred: await infer(createFile("export.csv"), { region: "DE" }) };

  for (const format of ["csv", "spreadsheet", "json", "ndjson"]) {
    const { blob, rejected, report } = await convert(createFile("export.csv"), { ...options, format });
    observed[format] = { output: await toBase64(blob), rejected: await toBase64(rejected), report };
  }
  for (const name of ["members.gz", "export.zip", "export.tar.gz", "export.age"]) {
    const { blob, report } = await convert(createFile(name).stream(), {
      ...options,
      glob: "*.csv",
      compress: "gzip",
    });
    observed[name] = { output: await toBase64(blob), report };
  }

  const { blob: encrypted } = await convert(createFile("export.csv"), { ...options, encryptTo: recipient });
  const rows = read(encrypted, {
    schema: outputSchema(schema),
    decryptWith: identity,
    converters: { name: (text) => text.toUpperCase() },
    checkRows: async () => [],
  });
  observed.rows = [];
  for await (const batch of rows) observed.rows.push(...batch);
  observed.revalidated = (await validateRows(observed.rows, { schema: outputSchema(schema) })).counts;
  observed.jsonSchema = await validate("id,size\n1,1.5\n2,3\n", {
    schema: {
      properties: { id: { type: "integer" }, size: { type: "number", multipleOf: 1.5 } },
      foreignKeys: [{ fields: "id", reference: { resource: "known", fields: "id" } }],
    },
    references: { known: "id\n1\n" },
  });
  observed.failures = [
    await captureError(validate(createFile("export.zip").slice(0, 99))),
    await captureError(validate("a,b\n", { hed: 1 })),
  ];
  return JSON.stringify(observed);
}
