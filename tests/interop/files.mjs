import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";

/** For other programs to read from and write to. It goes when the tests end. */
export const directory = mkdtempSync(join(tmpdir(), "csv-preflight-interop-"));
after(() => rmSync(directory, { recursive: true, force: true }));

/** Resolves to the path. */
export async function saveBlob(name, blob) {
  writeFileSync(join(directory, name), new Uint8Array(await blob.arrayBuffer()));
  return join(directory, name);
}

/** A table of texts, with every cell in quotes but `null`, which is left empty. */
export function formatQuotedTable(rows, delimiter = ",") {
  const quoted = (cell) => (cell === null ? "" : `"${cell.replaceAll('"', '""')}"`);
  return rows.map((row) => `${row.map(quoted).join(delimiter)}\n`).join("");
}
