// The public types that the engine doesn't define.

import type { StandardJSONSchemaV1, StandardSchemaV1 } from "@standard-schema/spec";
import type { Field, HeaderCase, Report, Schema, Settings } from "./generated/engine.js";
import type { Log } from "./log-entry.ts";

/** Files on disk, as `paths` in `csv-preflight/node` makes them. */
export interface Paths {
  readonly patterns: readonly string[];
}

/** What `showOpenFilePicker` or `showDirectoryPicker` gives. */
export interface PickedHandle {
  readonly kind: "file" | "directory";
  readonly name: string;
}

export type SingleSource =
  | Blob
  | ArrayBuffer
  | ArrayBufferView
  | ReadableStream<Uint8Array>
  | ReadableStream<string>
  | AsyncIterable<Uint8Array | string>
  | Response
  | string
  | Paths
  | PickedHandle;

/** What to read. A string is CSV text. A list is read as one table. */
export type Source = SingleSource | Iterable<SingleSource> | ArrayLike<File>;

export interface Progress {
  /** `"infer"` is also the first of two passes; `"unpack"` is opening an archive. */
  step: "unpack" | "infer" | "validate" | "convert" | "read";
  /** The progress of the whole call over all passes, in source bytes. It never decreases. */
  bytes: number;
  /** `null` until a stream of unknown length has ended. */
  totalBytes: number | null;
  /** Records so far in this pass. */
  rows: number;
  bytesPerSecond: number;
  secondsLeft: number | null;
}

/** The location of a converter's cell. */
export interface CellContext {
  name: string;
  /** The column's position in its file, from 0. */
  index: number;
  line: number;
  file: string | null;
}

/** Returns a cell's value, or `null` for none. A throw rejects the row. */
export type Converter = (text: string, field: CellContext) => unknown;

/** What `checkRows` reports for a row. */
export interface RowProblem {
  /** The row's position in the batch, from 0. */
  row: number;
  column?: string;
  message: string;
  /** A warning rejects nothing. `"error"` by default. */
  severity?: "error" | "warning";
}

export interface BatchContext {
  file: string | null;
  /** Each row's line. */
  lines: number[];
  /** Aborted when the call ends. */
  signal: AbortSignal;
}

/** An age identity (`AGE-SECRET-KEY-1…`), a key file's text, a passphrase or an X25519 private key. */
export type Secret = string | CryptoKey | { passphrase: string };

type MaybePromise<Value> = Value | PromiseLike<Value>;

/** The JSON Schema of one row. */
export type JsonSchema = { readonly fields?: undefined; readonly "~standard"?: undefined } & (
  | { readonly properties: object }
  | { readonly $ref: string }
  | { readonly allOf: readonly unknown[] }
  | { readonly anyOf: readonly unknown[] }
  | { readonly oneOf: readonly unknown[] }
) & { readonly [keyword: string]: unknown };

/** A Table Schema, a JSON Schema, or a schema of Zod, ArkType or another library that gives JSON Schema. */
export type AnySchema = Schema | JsonSchema | StandardJSONSchemaV1;

/** What `resolveSchema` gives. Its rows have the type of those of `S`. */
export type ResolvedSchema<S extends AnySchema = AnySchema> = S extends Schema
  ? S
  : Schema & { readonly "~row"?: Row<S> };

/** A table that foreign keys refer to, with the options that describe its file. */
export interface Reference
  extends Pick<Options, "decryptWith">,
    Omit<Settings, "schema" | "extraColumns" | "onInvalid" | "format"> {
  source: Source;
}

export interface Options<S extends AnySchema = AnySchema> extends Omit<Settings, "schema" | "headerCase"> {
  /** The fields and their rules. Without a schema, types are inferred from the whole file. */
  schema?: MaybePromise<S>;
  /** The tables that the schema's `foreignKeys` refer to, by `resource`. */
  references?: Readonly<Record<string, Source | Reference>>;
  /** Rewrites the header's names. */
  headerCase?: HeaderCase | ((header: string, index: number) => string);
  /** One converter for every column, or one for each column named. Missing cells skip it. */
  converters?: Converter | Record<string, Converter>;
  /** A Standard Schema, such as Zod's or Valibot's, that each typed row must pass. Its output replaces the values. */
  rowSchema?: StandardSchemaV1;
  /** Checks a batch of rows that passed everything else. A throw ends the call. */
  checkRows?(
    rows: CheckedRow<NoInfer<S>>[],
    context: BatchContext,
  ): MaybePromise<readonly RowProblem[] | undefined> | MaybePromise<void>;
  /** The most rows in one call of `checkRows`. */
  checkRowsBatchSize?: number;
  /** Where `convert` writes, in place of a Blob. It is closed on success and aborted on failure. */
  to?: WritableStream<Uint8Array>;
  compress?: "gzip";
  /** age recipients (`age1…`) or a passphrase to encrypt the output to, after `compress`. */
  encryptTo?: string | readonly string[] | { passphrase: string };
  /** The keys for input that is encrypted with age. */
  decryptWith?: Secret | readonly Secret[];
  /** A throw, or a returned promise that rejects, ends the call. */
  onProgress?(progress: Progress): unknown;
  signal?: AbortSignal;
  /** Gets an entry for each step, issue and repair. */
  log?: Log;
}

export interface Conversion<Output = Blob> {
  /** The accepted rows; `undefined` if they went to `to`. */
  blob: Output;
  /** The rejected rows with line and reason, for a spreadsheet; `null` if there are none. */
  rejected: Blob | null;
  report: Report;
}

/** Batches of rows. They can be looped over once. */
export interface Rows<R = Row> extends AsyncIterable<R[]> {
  /** Settles when the source has been read. If it is awaited before the loop ends, rows wait in memory. */
  readonly report: Promise<Report>;
}

interface ValueByType {
  number: number;
  integer: number;
  year: number;
  boolean: boolean;
  object: Record<string, unknown>;
  geojson: Record<string, unknown>;
  geopoint: unknown;
  array: unknown[];
}

type Scalar<F, Type> = F extends { as: infer As extends "bigint" | "string" | "date" }
  ? { bigint: bigint; string: string; date: Date }[As]
  : Type extends keyof ValueByType
    ? ValueByType[Type]
    : string;

type Value<F extends Field> = F extends { type: "list" }
  ? Scalar<F, F extends { itemType: infer Item } ? Item : "string">[]
  : Scalar<F, F extends { type: infer Type } ? Type : F extends { derive: Sum } ? "number" : "string">;

type Sum = { add: readonly string[] } | { subtract: readonly string[] };

type KeyName<S> = S extends { primaryKey: infer Key }
  ? Key extends readonly (infer Name)[]
    ? Name
    : Key
  : never;

type Missing<F extends Field, S> = F extends
  | { constraints: { required: true } }
  | { name: KeyName<S> }
  | { default: NonNullable<unknown> }
  ? never
  : null;

/** A row as `read` gives it: the output type of a library's schema, or the fields of a literal Table Schema. */
export type Row<S extends AnySchema = Schema> = AnySchema extends S
  ? Record<string, unknown>
  : S extends StandardJSONSchemaV1
    ? StandardJSONSchemaV1.InferOutput<S>
    : "~row" extends keyof S
      ? S extends Schema
        ? NonNullable<S["~row"]>
        : Record<string, unknown>
      : S extends Schema
        ? TableRow<S>
        : Record<string, unknown>;

/** A row as `checkRows` gets it, with the fields that have `output: false`. */
type CheckedRow<S extends AnySchema> = S extends Schema
  ? [UnwrittenField<S>] extends [never]
    ? Row<S>
    : Row<S> & { [F in UnwrittenField<S> as F["name"]]: Value<F> | Missing<F, S> }
  : Row<S>;

type UnwrittenField<S extends Schema> = Extract<S["fields"][number], { output: false }>;

type TableRow<S extends Schema> = string extends S["fields"][number]["name"]
  ? Record<string, unknown>
  : {
      [F in S["fields"][number] as F extends { output: false } ? never : F["name"]]: Value<F> | Missing<F, S>;
    };
