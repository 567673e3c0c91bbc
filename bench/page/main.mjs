// The page's side of a measurement. Each implementation is fetched when it is first used.

import { callLibrary, resolveOptions, summarizeReport } from "../support/call.mjs";

let worker;

function runInWorker(implementation, file, job) {
  worker ??= new Worker("/page/worker.js", { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => (data.error ? reject(new Error(data.error)) : resolve(data));
    worker.onerror = ({ message }) => reject(new Error(message));
    worker.postMessage({ implementation, file, job });
  });
}

const importBuilt = (directory, entry) => import(`/${directory}/browser/${entry}.js`);
const createBuildRunner = (directory) => async (file, job) =>
  callLibrary(await importBuilt(directory, "index"), file, job);

/** From choosing the file until the `preflight` event. */
async function runInElement(file, job) {
  await importBuilt("ours", "element");
  const { schema, ...options } = await resolveOptions(job);
  const element = document.body.appendChild(document.createElement("csv-preflight"));
  const { detail } = await new Promise((resolve) => {
    element.addEventListener("preflight", resolve);
    Object.assign(element, { schema, options, source: file });
  });
  element.source = null;
  element.remove();
  if (!detail.report) throw detail.error;
  return summarizeReport(detail.report);
}

/** Row objects are needed on the main thread, and creating them there is faster than posting them. */
const createPeerRunner = (name, load) => async (file, job) =>
  job.verb === "read" ? (await load())[name](file, job) : runInWorker(name, file, job);

const IMPLEMENTATIONS = {
  ours: createBuildRunner("ours"),
  baseline: createBuildRunner("baseline"),
  element: runInElement,
  duckdb: async (file, job) => (await import("./duckdb.mjs")).duckdb(file, job),
  udsv: createPeerRunner("udsv", () => import("./udsv.mjs")),
  papaparse: createPeerRunner("papaparse", () => import("./papaparse.mjs")),
  sheetjs: async (file) => (await import("./workbooks.mjs")).sheetjs(file),
  hucre: async (file) => (await import("./workbooks.mjs")).hucre(file),
  readExcelFile: async (file) => (await import("./workbooks.mjs")).readExcelFile(file),
  drain: (file) => runInWorker("drain", file),
  copy: (file) => runInWorker("copy", file),
  gunzip: (file) => runInWorker("gunzip", file),
};

globalThis.measure = async ({ implementation, job, countsOutput }) => {
  const [file] = document.querySelector("#file").files;
  // A task of its own, apart from the driver's work.
  await new Promise((resolve) => setTimeout(resolve));
  const { startTime } = performance.mark("start");
  const { blob, ...counts } = await IMPLEMENTATIONS[implementation](file, job);
  const milliseconds = performance.mark("end").startTime - startTime;
  if (blob && countsOutput && implementation !== "copy")
    counts.delivered = await (await import("./udsv.mjs")).countRows(blob);
  return { milliseconds, ...counts };
};
