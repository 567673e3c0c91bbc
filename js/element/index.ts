/** Importing this module defines `<csv-preflight>`. It is safe to import on a server. */

import { CsvPreflight } from "./control/element.ts";
import type { PreflightEvents } from "./control/events.ts";

export type { MatchStore } from "./check/match-store.ts";
export type { ElementOptions } from "./control/configured-control.ts";
export { CsvPreflight, type ElementSource } from "./control/element.ts";
export type { PickDetail, PreflightDetail, PreflightEvents } from "./control/events.ts";
export type { UploadSettings } from "./output/upload-state.ts";
export type { UploadDetail } from "./output/uploader.ts";
export type { SchemaSource } from "./schema/load.ts";
export { en } from "./texts/en.ts";
export type { Text, TextKey, Texts } from "./texts/translator.ts";

/** The properties that a framework's template may set. */
export interface CsvPreflightProperties {
  name?: string;
  required?: boolean;
  disabled?: boolean;
  multiple?: boolean;
  accept?: string;
  "invalid-rows"?: "block" | "skip";
  schema?: CsvPreflight["schema"];
  options?: CsvPreflight["options"];
  texts?: CsvPreflight["texts"];
  matchStore?: CsvPreflight["matchStore"];
  upload?: CsvPreflight["upload"] | string;
}

if (!customElements.get("csv-preflight")) customElements.define("csv-preflight", CsvPreflight);

declare global {
  interface HTMLElementTagNameMap {
    "csv-preflight": CsvPreflight;
  }

  interface GlobalEventHandlersEventMap extends PreflightEvents {}
}
