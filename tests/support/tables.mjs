// Small tables and streams for tests of the public interface.

import { read } from "csv-preflight";

export const schema = {
  fields: [
    { name: "id", type: "integer", constraints: { required: true } },
    { name: "name", type: "string" },
    { name: "price", type: "number", constraints: { minimum: 0 } },
  ],
};

export const HEADER = "id,name,price\r\n";
export const VALID_CSV = `${HEADER}1,Zoë,2.50\r\n2,Bo,\r\n`;
export const VALID_ROWS = [
  { id: 1, name: "Zoë", price: 2.5 },
  { id: 2, name: "Bo", price: null },
];
export const INVALID_CSV = `${VALID_CSV}3,Cy,-1\r\n`;

export const encodeUtf8 = (text) => new TextEncoder().encode(text);

/** Rows with ids from `firstId`, about 25 bytes each, as `convert` writes them. */
export const generateCsvRows = (rowCount, firstId = 1) =>
  Array.from(
    { length: rowCount },
    (_, index) => `${firstId + index},name ${index},${index % 97}.25\r\n`,
  ).join("");

export async function readAllRows(source, options) {
  const batches = [];
  for await (const batch of read(source, options)) batches.push(batch);
  return batches.flat();
}

/** A stream that can be read once, in chunks of `chunkSize` bytes or characters. */
export function createChunkedStream(content, chunkSize) {
  let offset = 0;
  return new ReadableStream({
    pull(controller) {
      if (offset >= content.length) return controller.close();
      controller.enqueue(content.slice(offset, offset + chunkSize));
      offset += chunkSize;
    },
  });
}

/** An infinite CSV stream that records the number of bytes read and whether it was cancelled. */
export function createInfiniteSource() {
  const block = encodeUtf8(generateCsvRows(4000));
  const source = { bytes: 0, isCancelled: false };
  source.stream = new ReadableStream({
    start: (controller) => controller.enqueue(encodeUtf8(HEADER)),
    pull(controller) {
      source.bytes += block.length;
      controller.enqueue(block);
    },
    cancel() {
      source.isCancelled = true;
    },
  });
  return source;
}

/** A writable stream that records its chunks and its state. */
export function createRecordingSink(onWrite = () => {}) {
  const sink = { chunks: [], state: "open" };
  sink.stream = new WritableStream({
    write(chunk) {
      sink.chunks.push(chunk);
      return onWrite();
    },
    close: () => void Object.assign(sink, { state: "closed" }),
    abort: () => void Object.assign(sink, { state: "aborted" }),
  });
  return sink;
}

/** Each issue as `[line, column]`. */
export const getIssuePositions = ({ issues }) => issues.map(({ line, column }) => [line, column]);
