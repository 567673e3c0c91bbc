// Runs the callbacks that receive whole rows: the validator of `schema`, `rowSchema` and `checkRows`.

import type { StandardSchemaV1 } from "@standard-schema/spec";
import { createOptionError, getErrorMessage, PreflightError } from "../../error.ts";
import type { Failure, Request, RowBatch, RowCheck } from "../../generated/engine.js";
import type { Options } from "../../types.ts";
import { decodeRows, type PlainRow } from "../batch.ts";
import { asFloat64Array } from "../cells.ts";
import { toJson } from "../json.ts";
import { yieldIfDue } from "../scheduler.ts";
import { encodeValue, isPromise, JsonList } from "./replies.ts";
import type { SchemaWithValidator, Validator } from "./resolve-schema.ts";
import { createRowShaper, setProperty } from "./row-shape.ts";

type CheckRequest = Extract<Request, { kind: "check" }>;
type RowValidator = Pick<Validator, "validate" | "getPropertySchema">;
type Result = StandardSchemaV1.Result<unknown>;

const PROBLEM_SHAPE =
  'a list of { row, column?, message, severity? }, where row is a position in its batch, column a name and severity "error" or "warning"';

/** The reply to one request. Each `row` is a position in that request. */
class CheckReply {
  readonly #failures = new JsonList();
  readonly #changes = new JsonList();

  addFailure(failure: Omit<Failure, "warns">, warns = false) {
    this.#failures.push({ ...failure, warns } satisfies Failure);
  }

  /** Records `after` if it differs from `before`. Returns false if it is no value that a cell can hold. */
  addChange(row: number, column: string, before: unknown, after: unknown): boolean {
    if (Object.is(before, after)) return true;
    try {
      const value = after instanceof Set ? [...after] : after;
      if (!value || typeof value !== "object" || toJson(before) !== toJson(value))
        this.#changes.push({ row, column, value: encodeValue(value) });
      return true;
    } catch (error) {
      this.addFailure({ row, column, message: getErrorMessage(error) });
      return false;
    }
  }

  finish(dropped: string[]): string {
    return `{"failures":${this.#failures.finish()},"changes":${this.#changes.finish()},"dropped":${toJson(dropped)}}`;
  }
}

export class RowChecker {
  /** The checks that the engine is to request, in their order. */
  readonly checks: RowCheck[];
  readonly #options: Options;
  readonly #schema: SchemaWithValidator | undefined;
  readonly #signal: AbortSignal;
  readonly #shapeRow: ReturnType<typeof createRowShaper>;
  /** The validators' output for the current batch, by row index. It keeps types that cells lack, such as classes. */
  #outputs: PlainRow[] = [];
  #columnNames: string[] = [];
  /** The fields that an output of the schema has had, and those that an output has left out despite their value. */
  readonly #outputNames = new Set<string>();
  readonly #consumedNames = new Set<string>();
  /** `#consumedNames` after the first rows, since a header cannot change once it is written. */
  #droppableNames: string[] | undefined;
  /** The cells of the current request that the schema's output lacks. */
  #omittedCells: { row: number; name: string; value: unknown }[] = [];
  #acceptedRows: PlainRow[] = [];

  constructor(
    options: Options,
    schema: SchemaWithValidator | undefined,
    deliversRows: boolean,
    signal: AbortSignal,
  ) {
    this.#options = options;
    this.#schema = schema;
    this.#signal = signal;
    this.#shapeRow = createRowShaper(schema);
    const validator = schema?.["~standard"];
    // The request for `checkRows` also tells which of the validator's rows have passed the keys.
    const needsLastCheck = options.checkRows || (validator && deliversRows);
    const checks = [validator && "schema", options.rowSchema && "rowSchema", needsLastCheck && "checkRows"];
    this.checks = checks.filter(Boolean) as RowCheck[];
  }

  /** Returns the JSON of `RowCheckResults`. */
  async check(request: CheckRequest): Promise<string> {
    const reply = new CheckReply();
    if (request.by === this.checks[0]) this.#outputs = [];
    this.#columnNames = request.rows.names;
    await (request.by === "checkRows"
      ? this.#runCheckRows(request, reply)
      : this.#runValidator(request, reply));
    if (this.#outputNames.size > 0) this.#droppableNames ??= [...this.#consumedNames];
    const dropped = this.#droppableNames?.filter((name) => !this.#outputNames.has(name)) ?? [];
    // A dropped column is not written. It keeps its values, which its keys still compare.
    for (const { row, name, value } of this.#omittedCells.splice(0))
      if (!dropped.includes(name)) reply.addChange(row, name, value, null);
    return reply.finish(dropped);
  }

  /** The accepted rows of the current batch. Call it before the next `check`. */
  takeRows(batch: RowBatch): AsyncIterable<PlainRow[]> | PlainRow[][] {
    if (!this.#schema?.["~standard"]) return this.#decodeShapedRows(batch);
    const written = new Set(batch.names);
    for (const name of this.#columnNames.filter((name) => !written.has(name)))
      for (const row of this.#acceptedRows) Reflect.deleteProperty(row, name);
    return [this.#acceptedRows];
  }

  async *#decodeShapedRows(batch: RowBatch): AsyncGenerator<PlainRow[]> {
    for await (const rows of decodeRows(batch)) yield this.#shapeRow ? rows.map(this.#shapeRow) : rows;
  }

  async #runValidator({ by, rows: batch, indexes }: CheckRequest, reply: CheckReply): Promise<void> {
    const stage = by === "schema" ? this.#createSchemaStage(batch, reply) : this.#createRowSchemaStage(reply);
    let row = 0;
    for await (const rows of decodeRows(batch)) {
      for (const values of rows) {
        const input = stage.getInput(values);
        let result: Result;
        try {
          const validation = stage.validator.validate(input);
          result = isPromise(validation) ? await validation : validation;
        } catch (error) {
          const path = await findThrowingProperty(stage.validator, input);
          result = { issues: [{ message: getErrorMessage(error), path }] };
        }
        if (result.issues) {
          addIssues(reply, row, result.issues);
        } else if (typeof result.value !== "object" || !result.value) {
          throw createOptionError(by, "must give an object for each row.");
        } else {
          const index = indexes[row] as number;
          this.#outputs[index] = stage.applyOutput(
            row,
            values,
            result.value as PlainRow,
            this.#outputs[index],
          );
        }
        row++;
        const pendingYield = yieldIfDue();
        if (pendingYield) await pendingYield;
        this.#signal.throwIfAborted();
      }
    }
  }

  /** The validator's output replaces the row. Columns that only an option has added bypass it. */
  #createSchemaStage({ names }: RowBatch, reply: CheckReply) {
    const validator = this.#schema?.["~standard"] as Validator;
    const known = new Set(this.#schema?.jsonRules?.keepsExtraColumns ? names : validator.names);
    const [ownNames, addedNames] = [
      names.filter((it) => known.has(it)),
      names.filter((it) => !known.has(it)),
    ];
    const shapeRow = createRowShaper(this.#schema, ownNames) as (row: PlainRow) => PlainRow;
    const hasProtoName = ownNames.includes("__proto__");
    const applyOutput = (row: number, values: PlainRow, output: PlainRow) => {
      // Libraries leave this property out of their output, which would clear its column.
      if (hasProtoName && !Object.hasOwn(output, "__proto__")) {
        const entry = Object.entries(shapeRow(values)).filter(([name]) => name === "__proto__");
        output = { ...output, ...Object.fromEntries(entry) };
      }
      for (const name of ownNames) {
        if (Object.hasOwn(output, name)) {
          reply.addChange(row, name, values[name], output[name] ?? null);
        } else if (values[name] !== null) {
          if (validator.mayDropFields) this.#consumedNames.add(name);
          this.#omittedCells.push({ row, name, value: values[name] });
        }
      }
      for (const name of validator.hasTransforms ? Object.keys(output) : []) {
        this.#outputNames.add(name);
        // `undefined` adds the column too, since later rows may have a value when the header is already written.
        if (!known.has(name)) reply.addChange(row, name, undefined, output[name] ?? null);
      }
      if (addedNames.length === 0) return output;
      const merged = { ...output };
      for (const name of addedNames)
        if (!Object.hasOwn(output, name)) setProperty(merged, name, values[name]);
      return merged;
    };
    return { validator, getInput: shapeRow, applyOutput };
  }

  /** `rowSchema` changes and adds values. A column that it leaves out keeps its value. */
  #createRowSchemaStage(reply: CheckReply) {
    const rowSchema = this.#options.rowSchema as StandardSchemaV1;
    const properties = Object(Object(rowSchema).shape ?? Object(rowSchema).entries);
    const validator: RowValidator = {
      validate: (value) => rowSchema["~standard"].validate(value),
      getPropertySchema: (name) => properties[name],
    };
    const applyOutput = (row: number, values: PlainRow, output: PlainRow, earlierOutput?: PlainRow) => {
      const merged = earlierOutput ? { ...earlierOutput } : (this.#shapeRow?.(values) ?? values);
      for (const name in output) {
        if (output[name] === undefined && !Object.hasOwn(values, name)) continue;
        const value = output[name] ?? null;
        if (!Object.is(values[name], value) && reply.addChange(row, name, values[name], value))
          setProperty(merged, name, value);
      }
      return merged;
    };
    return { validator, getInput: (values: PlainRow) => values, applyOutput };
  }

  async #runCheckRows({ rows: batch, indexes }: CheckRequest, reply: CheckReply): Promise<void> {
    const { checkRows, checkRowsBatchSize: batchSize = Infinity } = this.#options;
    const rows: PlainRow[] = [];
    if (this.checks.length > 1) for (const index of indexes) rows.push(this.#outputs[index] as PlainRow);
    else for await (const slice of this.#decodeShapedRows(batch)) for (const row of slice) rows.push(row);
    const rejected = new Set<number>();
    const allLines = asFloat64Array(batch.lines);
    for (let start = 0; checkRows && start < rows.length; start += batchSize) {
      const slice = rows.slice(start, start + batchSize);
      const lines = [...allLines.subarray(start, start + slice.length)];
      const context = { file: batch.file ?? null, lines, signal: this.#signal };
      const rowCount = slice.length;
      for (const problem of [(await checkRows.call(this.#options, slice, context)) ?? []].flat()) {
        const { row, column, message, severity = "error" } = Object(problem);
        if (
          !(Number.isInteger(row) && row >= 0 && row < rowCount) ||
          typeof message !== "string" ||
          (severity !== "error" && severity !== "warning") ||
          (column != null &&
            !batch.names.includes(column) &&
            !Object.hasOwn(Object(rows[start + row]), column))
        ) {
          throw new PreflightError(
            "options",
            `The function "checkRows" must return nothing, or ${PROBLEM_SHAPE}.`,
          );
        }
        reply.addFailure({ row: start + row, column, message }, severity === "warning");
        if (severity === "error") rejected.add(start + row);
      }
      await yieldIfDue();
      this.#signal.throwIfAborted();
    }
    this.#acceptedRows = rows.filter((_, row) => !rejected.has(row));
  }
}

function addIssues(reply: CheckReply, row: number, issues: readonly StandardSchemaV1.Issue[]): void {
  // Any `issues` property is a failure, even an empty list.
  if (issues.length === 0) reply.addFailure({ row, message: "The row is invalid." });
  for (const { message, path } of issues) {
    const column = path?.length ? String(Object(path[0]).key ?? path[0]) : undefined;
    reply.addFailure({ row, column, message: String(message) });
  }
}

/** An exception has no path, so each property's schema is run alone until one throws. */
async function findThrowingProperty({ getPropertySchema }: RowValidator, input: PlainRow) {
  for (const [name, value] of Object.entries(input)) {
    try {
      await getPropertySchema?.(name)?.["~standard"]?.validate(value);
    } catch {
      return [name];
    }
  }
  return undefined;
}
