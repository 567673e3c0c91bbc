// Log files, for Node and the command line.

import { randomBytes } from "node:crypto";
import { accessSync, constants, mkdirSync } from "node:fs";
import { finished } from "node:stream/promises";
import { createStream, type RotatingFileStream } from "rotating-file-stream";
import { PreflightError } from "../error.ts";
import type { LogEntry } from "../log-entry.ts";
import { BOOLEAN, checkAllOptions, integerFrom } from "../shared/option-rules.ts";
import { formatLogFileName, formatLogLine } from "./format.ts";

export interface FileLogOptions {
  /** A file for each step, in place of one for all. */
  perStep?: boolean;
  /** A new file is started once one has reached this size. */
  maxBytes?: number;
  /** A new file is started on each hour. */
  hourly?: boolean;
}

/** Pass it as the `log` option, to any number of calls. A call's entries are written by the time it ends. */
export interface FileLog {
  (entry: LogEntry): Promise<void>;
  /** Closes the files. A later entry starts new ones. */
  close(): Promise<void>;
}

/** There may be millions of issues, so writes are buffered. */
const BUFFER_BYTES = 64 * 1024;

/** Writes a line of JSON for each entry, to new files in `directory` that only their owner can read. */
export function logToFiles(directory: string, options: FileLogOptions = {}): FileLog {
  checkAllOptions(options, { perStep: BOOLEAN, maxBytes: integerFrom(1), hourly: BOOLEAN });
  try {
    mkdirSync(directory, { recursive: true });
    accessSync(directory, constants.W_OK);
  } catch (cause) {
    const message = `Logs can't be written to ${directory} (${(cause as Error).message}). Choose another directory.`;
    throw new PreflightError("options", message, { cause });
  }
  const series = new Map<string, LogFileSeries>();

  async function log(entry: LogEntry): Promise<void> {
    const label = options.perStep ? entry.step : "";
    const files = series.get(label) ?? new LogFileSeries(directory, label, options);
    series.set(label, files);
    const isFull = files.add(formatLogLine(entry));
    if (entry.event !== "issue" && entry.event !== "repair") {
      await Promise.all(Array.from(series.values(), (each) => each.flush()));
    } else if (isFull) await files.flush();
  }

  async function close(): Promise<void> {
    const open = [...series.values()];
    series.clear();
    await Promise.all(open.map((files) => files.close()));
  }

  return Object.assign(log, { close });
}

/** A file, and those that follow it by rotation. */
class LogFileSeries {
  readonly #stream: RotatingFileStream;
  readonly #maxBytes: number;
  #buffer = "";
  #bufferBytes = 0;
  #fileBytes = 0;

  constructor(path: string, label: string, { maxBytes = Infinity, hourly }: FileLogOptions) {
    // Runs that start in the same millisecond must not share a file, nor may the parts of one.
    const run = randomBytes(4).toString("hex");
    let part = 0;
    const generateName = (rotation: { time: Date } | null) =>
      formatLogFileName(
        rotation?.time ?? new Date(0),
        run,
        `${++part}`.padStart(4, "0"),
        ...(label ? [label] : []),
      );
    this.#maxBytes = maxBytes;
    this.#stream = createStream(generateName, {
      path,
      mode: 0o600,
      ...(maxBytes < Infinity && { size: `${maxBytes}B` as const }),
      // The library names files as it opens them, and never renames, only if it has an interval.
      interval: hourly ? "1h" : "1200M",
      intervalUTC: true,
      immutable: true,
    });
    // `createStream` calls the generator to validate it, and opens the first file asynchronously.
    part = 0;
    this.#stream.on("rotation", () => {
      this.#fileBytes = 0;
    });
    // Errors reach the caller through `flush` and `close`.
    this.#stream.on("error", () => {});
  }

  /** Returns whether the buffer must be flushed. */
  add(line: string): boolean {
    this.#buffer += line;
    this.#bufferBytes += Buffer.byteLength(line);
    return this.#bufferBytes >= Math.min(BUFFER_BYTES, this.#maxBytes - this.#fileBytes);
  }

  async flush(): Promise<void> {
    const text = this.#buffer;
    if (!text) return;
    this.#fileBytes += this.#bufferBytes;
    this.#buffer = "";
    this.#bufferBytes = 0;
    await new Promise<void>((resolve, reject) => {
      this.#stream.write(text, (error) => (error ? reject(this.#stream.errored ?? error) : resolve()));
    });
  }

  async close(): Promise<void> {
    await this.flush();
    await finished(this.#stream.end());
  }
}
