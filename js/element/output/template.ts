import { convert, type Schema } from "../../index.ts";

/** Writes a header-only file in the `"spreadsheet"` format. */
export async function writeTemplate(schema: Schema): Promise<Blob> {
  const fields = schema.fields.filter(({ derive }) => !derive);
  const titles = fields.map(({ name, title }) => title ?? name);
  const names = new Set(titles).size === titles.length ? titles : fields.map(({ name }) => name);
  const header = names.map((name) => `"${name.replaceAll('"', '""')}"`).join(",");
  const { blob } = await convert(`${header}\n`, {
    header: 1,
    delimiter: ",",
    columns: names,
    strict: true,
    inferTypes: false,
    format: "spreadsheet",
  });
  return blob;
}
