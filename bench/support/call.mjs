// One call of csv-preflight, in a page or in Node. A job is JSON, so the app's functions are referenced by name.

const HOOKS = {
  converters: () => ({ converters: { name: (text) => text.toUpperCase() } }),
  checkRows: () => ({ checkRows: async (rows) => rows.flatMap(({ id }, row) => (id ? [] : { row })) }),
  async rowSchema() {
    const { z } = await import("zod");
    return { rowSchema: z.object({ name: z.string().min(2), price: z.number().max(5000) }) };
  },
  zod: async () => ({ schema: await createZodSchema() }),
  async zodRefined() {
    const schema = await createZodSchema();
    return { schema: schema.refine(({ price, stock }) => price + stock >= 0, { path: ["price"] }) };
  },
};

/** The rules of the table of mixed types. */
async function createZodSchema() {
  const { z } = await import("zod");
  return z.object({
    id: z.int().min(1),
    name: z.string().max(60),
    sku: z.string().length(9),
    category: z.enum(["Lighting", "Furniture", "Kitchen", "Garden", "Textiles"]),
    price: z.number().min(0),
    stock: z.int().max(10_000),
    active: z.boolean(),
    added: z.iso.date(),
    notes: z.string().optional(),
  });
}

export const resolveOptions = async ({ options, hook }) => ({
  ...options,
  ...(hook && (await HOOKS[hook]())),
});

/** The parts of a report that the benchmark checks. */
export function summarizeReport({ counts, columns, questions, issues }) {
  const last = issues.findLast(({ severity }) => severity === "error");
  return { ...counts, columns: columns.length, question: questions[0]?.message, lastLine: last?.line };
}

function createClosedPort() {
  const { port1, port2 } = new MessageChannel();
  port2.close();
  return port1;
}

/** With `isStreamed`, output goes through `to`, where its lines are counted. An error with the code `allowedErrorCode` counts as a result. */
export async function callLibrary(library, source, job) {
  const { verb, isStreamed, freesChunks, allowedErrorCode } = job;
  const options = await resolveOptions(job);
  const closedPort = freesChunks && createClosedPort();
  let lines = 0;
  const write = (bytes) => {
    for (let index = bytes.indexOf(10); index >= 0; index = bytes.indexOf(10, index + 1)) lines++;
    if (freesChunks) closedPort.postMessage(null, [bytes.buffer]);
  };
  if (isStreamed) options.to = new WritableStream({ write });
  try {
    const result = await library[verb](source, options);
    if (isStreamed) return { ...summarizeReport(result.report), delivered: lines - 1 };
    if (verb === "convert") return { ...summarizeReport(result.report), blob: result.blob };
    if (verb !== "read") return summarizeReport(result);
    let delivered = 0;
    for await (const batch of result) delivered += batch.length;
    return { ...summarizeReport(await result.report), delivered };
  } catch (error) {
    if (allowedErrorCode && error.code === allowedErrorCode) return { refused: error.code };
    throw error;
  }
}
