// Compiled against the package's source, and never run.

import { toStandardJsonSchema } from "@valibot/to-json-schema";
import { type } from "arktype";
import * as v from "valibot";
import { z } from "zod";
import type { CsvPreflight } from "../../js/element/index.ts";
import {
  convert,
  type Options,
  type Row,
  read,
  resolveSchema,
  validate,
  validateRows,
} from "../../js/index.ts";
import { review } from "../../js/review/index.ts";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

declare const file: File;
declare const element: CsvPreflight;

const schema = z.object({
  status: z.enum(["active", "closed"]).default("active"),
  age: z.int().optional(),
  tags: z.string().transform((text) => text.split(" ")),
});
type Contact = { status: "active" | "closed"; age?: number | undefined; tags: string[] };

true satisfies Same<Row<typeof schema>, Contact>;
for await (const rows of read(file, { schema })) true satisfies Same<typeof rows, Contact[]>;
for await (const rows of read(file, { schema: Promise.resolve(schema) }))
  true satisfies Same<typeof rows, Contact[]>;
for await (const rows of read(file, { schema: { ...(await resolveSchema(schema)), primaryKey: "age" } }))
  true satisfies Same<typeof rows, Contact[]>;
(await validateRows([], { schema })).rows satisfies Contact[];
await validate(file, { schema, checkRows: (rows) => void (true satisfies Same<typeof rows, Contact[]>) });
await review(file, { schema, checkRows: () => [{ row: 0, message: "Old", severity: "warning" }] });
await convert(file, { schema, references: { a: file, b: { source: "id\n1\n", delimiter: ";" } } });
element.schema = schema;
({ schema }) satisfies Options;

for await (const rows of read(file, { schema: type({ size: "'S' | 'L'", count: "string.numeric.parse" }) }))
  true satisfies Same<typeof rows, { size: "S" | "L"; count: number }[]>;
for await (const rows of read(file, {
  schema: toStandardJsonSchema(v.object({ day: v.nullable(v.date()) })),
}))
  true satisfies Same<typeof rows, { day: Date | null }[]>;
for await (const rows of read(file, { schema: { type: "object", properties: { id: { type: "integer" } } } }))
  true satisfies Same<typeof rows, Record<string, unknown>[]>;

// @ts-expect-error: Valibot needs its adapter
await validate(file, { schema: v.object({ id: v.number() }) });
// @ts-expect-error: no such severity
await validate(file, { checkRows: () => [{ row: 0, message: "Old", severity: "info" }] });
