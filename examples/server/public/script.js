// With a bundler: import { listImports, stage } from "csv-preflight/upload";
import { listImports, stage } from "/browser/upload.js";
import schema from "./products.schema.json" with { type: "json" };

const MAX_LISTED_FAILURES = 100;

const input = document.querySelector("input");
const pageStatus = document.querySelector("#status");
const sectionsByJobId = new Map();
const activeJobIds = new Set();

/** String children become text nodes, never markup. */
function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function getSection(job) {
  if (!sectionsByJobId.has(job.id)) {
    const section = createElement(
      "section",
      {},
      createElement("h2", {}, job.name),
      createElement("output"),
      createElement("div"),
    );
    sectionsByJobId.set(job.id, section);
    document.querySelector("#imports").prepend(section);
  }
  return sectionsByJobId.get(job.id);
}

function renderSection(job, status, ...details) {
  const section = getSection(job);
  section.querySelector("output").textContent = status;
  section.querySelector("div").replaceChildren(...details);
}

/** A job is `done` even if every row failed, so the status is always derived from its counts. */
function describeCounts({ processed, failed, pending }) {
  const total = processed + failed + pending;
  return [
    `${processed} of ${total} ${total === 1 ? "row" : "rows"} imported.`,
    failed > 0 ? ` The server refused ${failed}.` : "",
    pending > 0 ? ` ${pending} not sent yet.` : "",
  ].join("");
}

async function renderJob(job, note = "") {
  const { failed, pending } = job.counts;
  const failures = [];
  for await (const { history } of job.rows({ state: "failed" })) {
    failures.push(createElement("li", {}, history.at(-1).reason));
    if (failures.length === MAX_LISTED_FAILURES) break;
  }
  if (failed > failures.length) {
    failures.push(createElement("li", {}, `${failed - failures.length} more are in the download.`));
  }
  const actions = [
    pending > 0 && ["Resume", uploadJob],
    failed > 0 && ["Download refused rows", downloadFailedRows],
    failed > 0 && ["Retry refused rows", () => job.retryFailed().then(() => uploadJob(job))],
    // Only a job that was staged on this page has its file to read again.
    job.done && job.resumed && job.report && ["Import all rows again", () => job.restart().then(uploadJob)],
    failed + pending > 0 && ["Discard", discardJob],
  ];
  const buttons = actions.filter(Boolean).map(([label, action]) => {
    // The second click of a double click may land on a button that has just replaced this one.
    const onclick = ({ detail: clickCount }) => clickCount < 2 && runAction(job, action);
    return createElement("button", { type: "button", onclick }, label);
  });
  const status = `${note} ${describeCounts(job.counts)}`.trim();
  renderSection(job, status, createElement("ul", {}, ...failures), ...buttons);
}

/** Runs one action per job at a time. After an error the job is shown again, so that it can be resumed. */
async function runAction(job, action) {
  if (activeJobIds.has(job.id)) return;
  activeJobIds.add(job.id);
  try {
    await action(job);
  } catch (error) {
    await renderJob(job, error.message).catch(() => renderSection(job, error.message));
  } finally {
    activeJobIds.delete(job.id);
  }
}

async function uploadJob(job) {
  renderSection(job, "Uploading.");
  await job.upload({
    url: "/imports",
    onProgress: (progress) =>
      renderSection(job, `${progress.reason ?? "Uploading."} ${describeCounts(progress)}`),
  });
  await renderJob(job);
}

async function downloadFailedRows(job) {
  const href = URL.createObjectURL(await job.failedRows());
  createElement("a", { href, download: "refused-rows.csv" }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

async function discardJob(job) {
  await job.remove();
  getSection(job).remove();
  sectionsByJobId.delete(job.id);
}

input.addEventListener("change", async () => {
  const [file] = input.files;
  // Otherwise choosing the same file again would fire no event.
  input.value = "";
  if (!file) return;
  pageStatus.textContent = `Checking ${file.name}.`;
  try {
    const job = await stage(file, { schema });
    pageStatus.textContent = "";
    await runAction(job, job.done ? () => renderJob(job, "These rows were sent before.") : uploadJob);
  } catch (error) {
    pageStatus.textContent = `${file.name} was not imported. ${error.message}`;
  }
});

for (const job of (await listImports({ includeDone: true })).toReversed()) {
  if (job.counts.processed < job.total) await runAction(job, renderJob);
}
