/** A browser reports that it failed to store a Blob, or any part of it, only when the Blob is read. */
export function isBlobStored(blob: Blob): Promise<boolean> {
  const lastByte = blob.slice(-1).arrayBuffer();
  return lastByte.then(Boolean, () => false);
}
