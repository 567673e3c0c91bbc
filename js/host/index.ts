// The engine's host interface. src/host/js.rs calls these methods by name.

import { Decoder, Detector, initSync as initEncodings, resolveLabel } from "../generated/encodings.js";
import type { Module } from "../generated/engine.js";
import { initSync as initJsonSchema, JsonSchema } from "../generated/json-schema.js";
import { initSync as initPatterns, Pattern } from "../generated/patterns.js";
import type * as Countries from "../lazy/countries.ts";
import type * as Phone from "../lazy/phone.ts";
import type * as Workbook from "../lazy/workbook.ts";
import type { Assets } from "../shared/assets.ts";
import { zoneOffset } from "./time-zones.ts";

let phone: typeof Phone;
let countries: typeof Countries;
let createWorkbook: () => Workbook.WorkbookReader;

/** Each method but `zoneOffset` works only once its module is loaded. */
export const host = {
  resolveEncodingLabel: resolveLabel,
  createDecoder: (name: string) => new Decoder(name),
  createDetector: () => new Detector(),
  pattern: (source: string) => new Pattern(source),
  jsonSchema: (schema: string) => new JsonSchema(schema),
  knowsPhoneRegion: (region: string) => phone.isSupportedRegion(region),
  phone: (text: string, region: string | undefined) => phone.toE164(text, region),
  getCountries: () => countries.table,
  createWorkbook: () => createWorkbook(),
  zoneOffset,
};

const WASM_MODULES = {
  encodings: ["encodings", initEncodings],
  patterns: ["patterns", initPatterns],
  jsonSchema: ["json-schema", initJsonSchema],
} as const;

export async function loadModule(module: Module, assets: Assets): Promise<void> {
  if (module === "phone") {
    phone = await assets.script("phone");
    return;
  }
  if (module === "countries") {
    countries = await assets.script("countries");
    return;
  }
  if (module === "workbook") {
    const [script, wasm] = await Promise.all([assets.script<typeof Workbook>(module), assets.wasm(module)]);
    createWorkbook = () => new script.WorkbookReader(wasm);
    return;
  }
  const [name, init] = WASM_MODULES[module];
  // Does nothing if the module is already initialized.
  init({ module: await assets.wasm(name) });
}
