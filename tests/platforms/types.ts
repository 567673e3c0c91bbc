// Compiled against the installed package, and never run.

import { convert, outputSchema, type Row, read, type Schema, validate, validateRows } from "csv-preflight";
import "csv-preflight/element";
import "csv-preflight/log";
import { paths } from "csv-preflight/node";
import "csv-preflight/upload";

type Same<A, B> = (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

const schema = {
  primaryKey: ["id"],
  fields: [
    { name: "id", type: "integer", as: "bigint" },
    { name: "name", constraints: { required: true } },
    { name: "price", type: "number" },
    { name: "sold", type: "date", as: "date" },
    { name: "sizes", type: "list", itemType: "integer" },
  ],
} as const;
type Product = { id: bigint; name: string; price: number | null; sold: Date | null; sizes: number[] | null };

const mapped = {
  fields: [
    { name: "credit", type: "number", output: false },
    { name: "amount", derive: { add: ["credit"] }, warnings: { maximum: 1 }, messages: { maximum: "High." } },
    { name: "country", format: "country", default: "DE" },
  ],
} as const;
true satisfies Same<Row<typeof mapped>, { amount: number | null; country: string }>;

declare const file: File;
declare const loaded: Schema;

true satisfies Same<Row<typeof schema>, Product>;
for await (const rows of read(file, { schema })) true satisfies Same<typeof rows, Product[]>;
for await (const rows of read(file, { schema: { fields: [{ name: "ok", type: "boolean" }] } })) {
  true satisfies Same<typeof rows, { ok: boolean | null }[]>;
}
for await (const rows of read([file, paths("*.csv")]))
  true satisfies Same<typeof rows, Record<string, unknown>[]>;
(await validateRows([], { schema })).rows satisfies Product[];
(await convert(file, { schema: outputSchema(loaded) })).blob satisfies Blob;
(await convert(file, { to: new WritableStream() })).blob satisfies undefined;
await validate(file, { schema, checkRows: async (rows) => void (rows satisfies Product[]) });
await validate(file, {
  schema: mapped,
  checkRows: (rows) => void (rows satisfies { credit: number | null }[]),
});
await validate(file, { schema, async checkRows() {} });
await validate(file, (await validate(file)).settings);
// @ts-expect-error: no such option
await validate(file, { delimeter: ";" });
// @ts-expect-error: no such type
await validate(file, { schema: { fields: [{ name: "id", type: "intger" }] } });

const element = document.createElement("csv-preflight");
element.matchStore = new Map<string, string>();
element.matchStore = {
  get: async (key) => (await fetch(key)).text(),
  set: (key, body) => fetch(key, { body }),
};
// @ts-expect-error: `set` is missing
element.matchStore = { get: () => null };
