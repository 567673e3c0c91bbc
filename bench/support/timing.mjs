// Jobs, rounds, and the check that a timed run also got the right result.

/** The failures of this run. A wrong result has no time. */
export const failures = [];

/** The job for a file from `createTableFile`. The peers get `schema` and `dialect`. */
export function createJob(verb, file, options = {}) {
  const { schema, dialect } = file;
  const defaults = { ...(verb !== "infer" && { schema }), onInvalid: "skip" };
  return { verb, schema, dialect, options: { ...defaults, ...file.options, ...options } };
}

/** The counts that a job must report. Without a schema, no row is invalid. */
export function getExpectedCounts({ options }, { counts, schema }) {
  const columns = schema.fields.length;
  if (!options.schema) return { records: counts.records, columns };
  return { ...counts, delivered: counts.accepted };
}

/** Runs `measure`, and returns its result if each of its counts equals the one in `expected`. */
export async function runChecked({ name, measure, expected = {} }, round = 0) {
  try {
    const result = await measure(round);
    if (result.question) throw new Error(`unexpected question: ${result.question}`);
    for (const [count, expectedValue] of Object.entries(expected)) {
      if (count in result && result[count] !== expectedValue)
        throw new Error(`${count} is ${result[count]}, expected ${expectedValue}`);
    }
    return result;
  } catch (error) {
    failures.push(`${name}: ${error.message.split("\n")[0]}`);
    console.error(failures.at(-1));
  }
}

export const computeMedian = (numbers) => numbers.toSorted((a, b) => a - b)[(numbers.length - 1) >> 1];

/**
 * The median milliseconds of each `{ name, measure, expected }`, or NaN for one that failed.
 * They are interleaved, so that noise affects all equally. Round 0 only warms up.
 * One whose timed rounds have used up `seconds` skips the remaining rounds. With no rounds, the first run is the time.
 */
export async function runInterleaved(benchmarks, { rounds, seconds = Number.POSITIVE_INFINITY }) {
  const times = benchmarks.map(() => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, benchmark] of benchmarks.entries()) {
      const elapsed = times[index].slice(1).reduce((sum, time) => sum + time, 0);
      if (elapsed >= seconds * 1000 || times[index].includes(Number.NaN)) continue;
      times[index].push((await runChecked(benchmark, round))?.milliseconds ?? Number.NaN);
    }
  }
  return times.map((samples) =>
    samples.length > 1 && !samples.includes(Number.NaN) ? computeMedian(samples.slice(1)) : samples.at(-1),
  );
}
