// csv-preflight/log: a log that a person can download and send to support.

import type { LogEntry } from "../log-entry.ts";
import { download as saveAs } from "../shared/download.ts";
import { formatLogFileName, formatLogLine } from "./format.ts";

/** Text past this many characters moves into a Blob, which the browser keeps outside the page's heap. */
const PART_LENGTH = 1 << 20;

/** Pass it as the `log` option, to any number of calls. */
export interface DownloadableLog {
  (entry: LogEntry): void;
  /** The entries so far, a line of JSON each, under a name with the date and time. */
  file(): File;
  /** Downloads `file()`. */
  download(): void;
  clear(): void;
}

/** The entries last as long as the page does, and are stored nowhere. */
export function createLog(): DownloadableLog {
  let parts: Blob[] = [];
  let text = "";

  function log(entry: LogEntry): void {
    text += formatLogLine(entry);
    if (text.length < PART_LENGTH) return;
    parts.push(new Blob([text]));
    text = "";
  }

  function file(): File {
    return new File([...parts, text], formatLogFileName(new Date()), { type: "application/x-ndjson" });
  }

  function download(): void {
    const saved = file();
    saveAs(saved, saved.name);
  }

  function clear(): void {
    parts = [];
    text = "";
  }

  return Object.assign(log, { file, download, clear });
}
