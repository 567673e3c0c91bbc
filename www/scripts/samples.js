async function fetchSample(name) {
  const response = await fetch(new URL(`../samples/${name}`, import.meta.url));
  if (!response.ok) throw new Error(`The request for ${name} failed with status ${response.status}.`);
  return new File([await response.blob()], name);
}

function generateSample() {
  const worker = new Worker(new URL("generate.js", import.meta.url), { type: "module" });
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data }) => resolve(data);
    worker.onerror = () => reject(new Error("The generator worker did not start."));
  }).finally(() => worker.terminate());
}

const PRODUCTS_SCHEMA = "products.schema.json";
const SAMPLES = {
  broken: { load: () => fetchSample("broken-quotes.csv"), schemaName: PRODUCTS_SCHEMA },
  mapping: { load: () => fetchSample("contacts.csv"), schemaName: "contacts.schema.json" },
  european: { load: () => fetchSample("commandes.csv") },
  workbook: { load: () => fetchSample("catalogue.xlsx"), schemaName: PRODUCTS_SCHEMA },
  archive: { load: () => fetchSample("warehouses.zip"), schemaName: PRODUCTS_SCHEMA },
  million: { load: generateSample, schemaName: PRODUCTS_SCHEMA },
};

export async function loadSample(name) {
  const { load, schemaName } = SAMPLES[name];
  const schemaFile = schemaName && fetchSample(schemaName);
  const [file, schema] = await Promise.all([load(), schemaFile]);
  return { file, schema: schema && JSON.parse(await schema.text()) };
}
