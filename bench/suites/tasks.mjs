// The longest task on the page's main thread, from Chromium's trace. The Long Tasks API would hide all under 50 ms.

import { FEATURES } from "../data/features.mjs";
import { SHAPES } from "../data/shapes.mjs";
import { withBrowser } from "../support/browser.mjs";
import { prepareJob } from "../support/feature.mjs";
import { formatNumber, formatSize, startTable } from "../support/markdown.mjs";
import { runChecked } from "../support/timing.mjs";

const CATEGORIES = ["toplevel", "blink.user_timing"];
/** Besides the verbs, these give the main thread work of their own. */
const BUSY_FEATURES = /^(hook|invalid)-/;

/** In milliseconds, of wall-clock time and of processor time. */
function findLongestTask({ traceEvents: events }) {
  const [start, end] = ["start", "end"].map((mark) => events.findLast(({ name }) => name === mark));
  const tasks = events.filter(
    ({ pid, tid, ts, dur }) => pid === start.pid && tid === start.tid && ts + dur >= start.ts && ts <= end.ts,
  );
  const findLongest = (duration) => tasks.reduce((max, task) => Math.max(max, task[duration] ?? 0), 0) / 1000;
  return { clock: findLongest("dur"), processor: findLongest("tdur") };
}

/** Runs `benchmark` once. Both times are NaN if it fails. */
export async function traceLongestTask({ browser, page }, benchmark) {
  await browser.startTracing(page, { categories: CATEGORIES });
  const result = await runChecked(benchmark);
  const events = JSON.parse(await browser.stopTracing());
  return result ? findLongestTask(events) : { clock: Number.NaN, processor: Number.NaN };
}

export default function timeTasks(settings) {
  const { verbs, shapes, features, sizes: [bytes] = [30e6] } = settings;
  const printRow = startTable(
    "The main thread",
    `The longest task, in milliseconds, during one call on ${formatSize(bytes)}. For a verb it is the worst over all shapes\n` +
      "of file. Processor time leaves out what the thread spent waiting for a core.",
    ["Call", "File", "Longest task", "Processor time"],
    2,
  );

  return withBrowser(settings, async ({ browser, page, measure }) => {
    async function trace(feature) {
      const { path, job, expected } = prepareJob(feature, bytes);
      const file = (feature.table ?? SHAPES.mixed).label;
      const name = `Main thread, ${feature.label}, ${file}`;
      const benchmark = { name, measure: () => measure("ours", path, job), expected };
      return { file, ...(await traceLongestTask({ browser, page }, benchmark)) };
    }

    const groups = [
      ...verbs.map((verb) => shapes.map((name) => ({ label: `\`${verb}\``, verb, table: SHAPES[name] }))),
      ...features.filter((name) => BUSY_FEATURES.test(name)).map((name) => [FEATURES[name]]),
    ];
    for (const group of groups) {
      const results = [];
      for (const feature of group) results.push(await trace(feature));
      const findMax = (kind) => Math.max(...results.map((it) => it[kind]));
      const clock = findMax("clock");
      const { file } = results.find((it) => Object.is(it.clock, clock));
      printRow(group[0].label, file, formatNumber(clock), formatNumber(findMax("processor")));
    }
  });
}
