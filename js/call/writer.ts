import type { WriterSpec } from "../shared/messages.ts";
import { submitTask } from "./task.ts";

/** Runs a writer of crates/writers on the runner's thread. `description` is that crate's `Description`. */
export async function runWriter(
  content: WriterSpec["content"],
  format: string,
  description: object,
  input: Blob[] = [],
): Promise<Blob> {
  const writer = { content, format, description: JSON.stringify(description) };
  return (await submitTask({ writer, input }, new AbortController().signal)).blob as Blob;
}
