/** Converts text that was decoded with one encoding to what the same bytes are in another. */

const encodingTables = new Map<string, Map<string, number[]>>();

/** Returns `text` unchanged if it has no byte representation in `from`, or if either encoding is UTF-16. */
export function transcode(text: string, from: string | undefined, to: string | undefined): string {
  if (!from || !to || /^\p{ASCII}*$/u.test(text)) return text;
  try {
    const [source, target] = [new TextDecoder(from), new TextDecoder(to, { ignoreBOM: true })];
    const isUtf16 = [source, target].some(({ encoding }) => encoding.startsWith("utf-16"));
    const bytes = isUtf16 || source.encoding === target.encoding ? undefined : encodeText(text, source);
    return bytes ? target.decode(bytes) : text;
  } catch {
    // The engine supports labels that `TextDecoder` does not.
    return text;
  }
}

function encodeText(text: string, decoder: TextDecoder): Uint8Array | undefined {
  if (decoder.encoding === "utf-8") return new TextEncoder().encode(text);
  const table = encodingTables.get(decoder.encoding) ?? buildEncodingTable(decoder);
  encodingTables.set(decoder.encoding, table);
  const sequences = Array.from(text, (character) => table.get(character));
  return sequences.every((bytes) => bytes !== undefined) ? Uint8Array.from(sequences.flat()) : undefined;
}

/** Browsers have no encoder for legacy encodings, so this inverts the decoder for sequences of up to two bytes. */
function buildEncodingTable(decoder: TextDecoder): Map<string, number[]> {
  const table = new Map<string, number[]>();
  const addSequence = (...bytes: number[]) => {
    const character = decoder.decode(Uint8Array.from(bytes));
    const isValid = !character.includes("\ufffd");
    if (isValid) table.set(character, bytes);
    return isValid;
  };
  for (let lead = 0; lead <= 0xff; lead++) {
    if (!addSequence(lead)) for (let trail = 0x40; trail < 0xff; trail++) addSequence(lead, trail);
  }
  return table;
}
