/** A job's id, from its blocks' digests in order. Users have jobs stored under these ids. */
export async function computeJobId(digests: string[], scope: string, names: string[]): Promise<string> {
  const bytes = new TextEncoder().encode(JSON.stringify([digests, scope, names]));
  const id = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(id, (byte) => byte.toString(16).padStart(2, "0")).join("");
}
