// Counts the rows of Arrow and Parquet output, with readers that are not ours.

import { tableFromIPC } from "apache-arrow";
import { parquetMetadata } from "hyparquet";

export async function countRows(blob, format) {
  const buffer = await blob.arrayBuffer();
  return format === "arrow" ? tableFromIPC(buffer).numRows : Number(parquetMetadata(buffer).num_rows);
}
