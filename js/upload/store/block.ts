import type { RowState, StagedRow, Transition } from "../types.ts";
import type { ReadTransaction, WriteTransaction } from "./database.ts";
import {
  type BlockKey,
  type BlockMetadata,
  STATES,
  type StoredJob,
  type StoredTransition,
} from "./format.ts";
import { appendRow, iterateRows } from "./ranges.ts";

export type Change = Omit<StoredTransition, "rows" | "time">;

export function getBlockKeyRange(shelf: string, fromRow = 0): IDBKeyRange {
  return IDBKeyRange.bound([shelf, fromRow], [shelf, Infinity]);
}

function decodeLineNumbers({ lineSteps }: BlockMetadata): number[] {
  const lines = [];
  for (let pair = 0, line = 0; pair < lineSteps.length; pair += 2) {
    for (let rows = lineSteps[pair + 1] as number; rows > 0; rows--) {
      line += lineSteps[pair] as number;
      lines.push(line);
    }
  }
  return lines;
}

/** Consecutive rows of a job, which are read and written together. */
export class Block {
  readonly #key: BlockKey;
  readonly #metadata: BlockMetadata;
  readonly #values: string[];
  readonly #lines: number[];
  /** The JSON prefix of each column's value: a comma and the key. */
  readonly #names: string[];
  /** The transitions since the block was read. Rows that moved for the same reason share one. */
  readonly #newTransitions = new Map<string, StoredTransition>();

  private constructor(
    job: StoredJob,
    key: BlockKey,
    metadata: BlockMetadata,
    values: Uint8Array | undefined,
  ) {
    this.#names = job.columns.map(({ name }, index) => `${index ? "," : ""}${JSON.stringify(name)}:`);
    this.#key = key;
    this.#metadata = metadata;
    this.#lines = decodeLineNumbers(metadata);
    this.#values = new TextDecoder().decode(values).split("\n");
  }

  /** The block that holds `row` or, given a `state`, the first from there on that has a row in that state. */
  static async find(transaction: ReadTransaction, job: StoredJob, row: number, state?: RowState) {
    for await (const { key, value } of transaction
      .objectStore("ledgers")
      .iterate(getBlockKeyRange(job.shelf, row))) {
      if (state && !value.states.includes(STATES.indexOf(state))) continue;
      return new Block(job, key, value, await transaction.objectStore("values").get(key));
    }
    return undefined;
  }

  /** Each block from `row` on that has a row in `state`. */
  static async *each(transaction: ReadTransaction, job: StoredJob, row: number, state: RowState) {
    let block = await Block.find(transaction, job, row, state);
    for (; block; block = await Block.find(transaction, job, block.lastRow + 1, state)) yield block;
  }

  get lastRow(): number {
    return this.#key[1];
  }

  /** The numbers of the block's rows, or of those in `state`. */
  *rows(state?: RowState): Generator<number> {
    for (let row = this.#metadata.firstRow; row <= this.lastRow; row++) {
      if (!state || this.#getRowState(row) === state) yield row;
    }
  }

  /** An unprocessed row as a JSON object. Its values are not parsed, so every digit stays as the engine wrote it. */
  getRowJson(row: number): string {
    const values = (this.#values[row - this.#metadata.firstRow] ?? "").split("\t");
    return `{${this.#names.reduce((getRowJson, name, index) => getRowJson + name + (values[index + 1] || "null"), "")}}`;
  }

  getRowLocation(row: number): Pick<StagedRow, "row" | "line" | "file"> {
    const line = this.#lines[row - this.#metadata.firstRow] as number;
    const file = this.#metadata.files.findLast(({ firstRow }) => firstRow <= row);
    return file ? { row, line, file: file.name } : { row, line };
  }

  describeRows(rows: Iterable<number>): StagedRow[] {
    const histories = new Map<number, Transition[]>(Array.from(rows, (row) => [row, []]));
    for (const { rows: moved, time, ...change } of this.#metadata.transitions) {
      const transition = { ...change, time: new Date(time).toISOString() };
      for (const row of iterateRows(moved)) histories.get(row)?.push({ ...transition });
    }
    return Array.from(histories, ([row, history]) => {
      const state = this.#getRowState(row);
      return {
        ...this.getRowLocation(row),
        state,
        history,
        values: state === "processed" ? null : JSON.parse(this.getRowJson(row)),
      };
    });
  }

  /** Changes a row's state in this block and in `job.counts`. Calls must be in ascending order of `row`. */
  setRowState(job: StoredJob, row: number, change: Change): void {
    const index = row - this.#metadata.firstRow;
    job.counts[this.#getRowState(row)]--;
    job.counts[change.state]++;
    this.#metadata.states[index] = STATES.indexOf(change.state);
    if (change.state === "processed") this.#values[index] = "";

    const cause = `${change.state} ${change.reason}`;
    const transition = this.#newTransitions.get(cause) ?? { ...change, rows: [], time: Date.now() };
    this.#newTransitions.set(cause, transition);
    appendRow(transition.rows, row);
  }

  async save(transaction: WriteTransaction): Promise<void> {
    const transitions = [...this.#metadata.transitions, ...this.#newTransitions.values()];
    await transaction.objectStore("ledgers").put({ ...this.#metadata, transitions }, this.#key);
    const values = transaction.objectStore("values");
    if (this.#values.every((line) => !line)) await values.delete(this.#key);
    else await values.put(new TextEncoder().encode(this.#values.join("\n")), this.#key);
  }

  #getRowState(row: number): RowState {
    return STATES[this.#metadata.states[row - this.#metadata.firstRow] as number] as RowState;
  }
}
