export { type ErrorDetails, PreflightError } from "./error.ts";
export type {
  Choice,
  Column,
  Constraints,
  Counts,
  Derive,
  Edit,
  ErrorCode,
  Field,
  FieldType,
  Format,
  Issue,
  Limits,
  PreviewColumn,
  PreviewLine,
  Question,
  Repair,
  Report,
  Schema,
  Settings,
  SkippedLine,
  SkipReason,
  SpreadsheetFormat,
  UnmatchedValue,
} from "./generated/engine.js";
export type { Log, LogEntry, LogStep } from "./log-entry.ts";
export { type Preview, preview } from "./preview.ts";
export { read } from "./read.ts";
export { createTemplate } from "./template.ts";
export type * from "./types.ts";
export { type CellOptions, validateCells } from "./validate-cells.ts";
export {
  configure,
  convert,
  infer,
  outputSchema,
  preload,
  resolveSchema,
  validate,
  validateRows,
} from "./verbs.ts";
