import { validateRows } from "csv-preflight";

/** The engine's message if it cannot enforce `schema`, else `undefined`. Throws if the engine fails to load. */
export async function findSchemaError(schema) {
  try {
    // `null` would mean "no schema"; an empty object gets the message that describes a Table Schema.
    await validateRows([], { schema: schema ?? {} });
  } catch (error) {
    if (error.code === "internal") throw error;
    return error.message;
  }
}
