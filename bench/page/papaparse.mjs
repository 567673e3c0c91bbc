// PapaParse, streaming, with a Zod schema for each row.

import Papa from "papaparse";
import { z } from "zod";

/** The default of 10 MB is slower. */
const CHUNK_BYTES = 1 << 20;

const isoDate = z.iso.date();

function toZodType({ type, format, decimalChar, groupChar, constraints = {} }) {
  const { minimum, maximum, minLength, maxLength, pattern } = constraints;
  const applyBounds = (base, min, max) => {
    const bounded = min === undefined ? base : base.min(min);
    return max === undefined ? bounded : bounded.max(max);
  };
  if (constraints.enum) return z.enum(constraints.enum);
  switch (type) {
    case "integer":
      return applyBounds(z.coerce.number().int(), minimum, maximum);
    case "number": {
      const number = applyBounds(z.coerce.number(), minimum, maximum);
      if (!decimalChar) return number;
      return z.preprocess((text) => text.replace(groupChar, "").replace(decimalChar, "."), number);
    }
    case "boolean":
      return z.stringbool({ truthy: ["true"], falsy: ["false"], case: "sensitive" });
    case "date":
      if (!format) return isoDate;
      return z.preprocess((text) => `${text.slice(6)}-${text.slice(3, 5)}-${text.slice(0, 2)}`, isoDate);
    case "datetime":
      return z.iso.datetime({ offset: true });
    default:
      return applyBounds(
        pattern ? z.string().regex(new RegExp(`^(?:${pattern})$`)) : z.string(),
        minLength,
        maxLength,
      );
  }
}

export function papaparse(file, { verb, schema: { fields }, dialect }) {
  const names = fields.map(({ name }) => name);
  const types = fields.map((field) =>
    field.constraints?.required ? toZodType(field) : toZodType(field).nullable(),
  );
  const rowSchema = z.object(Object.fromEntries(names.map((name, index) => [name, types[index]])));
  // Quicker than `header: true`. An empty cell becomes undefined where it is required, which no type takes.
  const properties = fields.map(
    ({ name, constraints }, index) =>
      `${JSON.stringify(name)}: cells[${index}] || ${constraints?.required ? "undefined" : "null"}`,
  );
  const toObject = new Function("cells", `return { ${properties} };`);
  const parts = [`${names}\r\n`];
  let accepted = 0;
  let isHeader = true;

  function chunk({ data }) {
    const batch = [];
    for (const cells of data) {
      const result = !isHeader && cells.length === names.length && rowSchema.safeParse(toObject(cells));
      isHeader = false;
      if (!result.success) continue;
      accepted++;
      if (verb !== "validate") batch.push(result.data);
    }
    if (verb === "convert" && batch.length > 0) parts.push(Papa.unparse(batch, { header: false }), "\r\n");
  }

  return new Promise((resolve, error) => {
    const { delimiter, lineEnd: newline, encoding } = dialect;
    const complete = () => resolve({ accepted, blob: verb === "convert" ? new Blob(parts) : undefined });
    Papa.parse(file, { delimiter, newline, encoding, chunkSize: CHUNK_BYTES, chunk, complete, error });
  });
}
