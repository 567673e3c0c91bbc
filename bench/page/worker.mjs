// The worker in which the JavaScript peers run, and in which a file is only read.

import { papaparse } from "./papaparse.mjs";
import { udsv } from "./udsv.mjs";

async function drain(stream) {
  const reader = stream.getReader();
  let bytes = 0;
  for (let step = await reader.read(); !step.done; step = await reader.read()) bytes += step.value.length;
  return { bytes };
}

/** The minimum work of any converter: read the file, and store as many bytes in a Blob that can be read. */
async function copy(file) {
  const pieces = [];
  for await (const chunk of file.stream()) pieces.push(new Blob([chunk]));
  const blob = new Blob(pieces);
  await blob.slice(-1).arrayBuffer();
  return { bytes: blob.size, blob };
}

const IMPLEMENTATIONS = {
  udsv,
  papaparse,
  drain: (file) => drain(file.stream()),
  copy,
  gunzip: (file) => drain(file.stream().pipeThrough(new DecompressionStream("gzip"))),
};

addEventListener("message", async ({ data: { implementation, file, job } }) => {
  postMessage(await IMPLEMENTATIONS[implementation](file, job).catch((error) => ({ error: `${error}` })));
});
