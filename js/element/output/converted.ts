import type { Options } from "../../index.ts";

/** Keeps the identity of the form value stable, so that `change` fires only for another file. */
const fileCache = new WeakMap<Blob, File>();

/** Returns `blob` as a `File` that is named after `chosenName`. */
export function getConvertedFile(blob: Blob, chosenName: string | undefined, options: Options): File {
  const { format = "csv", compress, encryptTo } = options;
  const extensions = [format === "spreadsheet" ? "csv" : format, compress && "gz", encryptTo && "age"];
  const name = [getFileStem(chosenName), ...extensions].filter(Boolean).join(".");
  const file = fileCache.get(blob) ?? new File([blob], name, { type: blob.type });
  fileCache.set(blob, file);
  return file;
}

export function getFileStem(name: string | null | undefined): string {
  return name?.replace(/(\.(csv|tsv|tab|txt|dat|xls[xmb]?|ods|zip|tar|tgz|gz|age))+$/i, "") || "data";
}
