/** `convert`, and with it every row of the file to look through: what a grid of one's own is built on. */

import { claimSource, closeStream } from "../call/ownership.ts";
import { runCall } from "../call/run.ts";
import { createOptionError, createStorageFullError } from "../error.ts";
import type { AnySchema, Conversion, Options, Source } from "../index.ts";
import { isBlobStored } from "../shared/blob-storage.ts";
import { type Cause, type Page, type ReviewedRow, type RowFilter, RowList, totalCauses } from "./rows.ts";

export { formatMessage, type MessageParts } from "../format-message.ts";
export type { Cause, ReviewedRow, RowFilter, RowIssue, RowList, RowLocation } from "./rows.ts";

export interface Review<Output = Blob | undefined> extends Conversion<Output> {
  /** Each kind of error in each column, the commonest first. */
  causes: Cause[];
  /** The rows that pass a filter; by default, all of them. */
  rows(filter?: RowFilter): RowList;
}

export type ReviewOptions<S extends AnySchema = AnySchema> = Options<S> & {
  /** `"findings"` keeps only the rows with an error, a warning or a repair, which saves most of the room. */
  keep?: "all" | "findings";
};

function findingsIn(page: Uint8Array): Pick<Page, "json" | "records"> {
  const all: ReviewedRow[] = JSON.parse(new TextDecoder().decode(page));
  const rows = all.filter(({ issues, warnings, repair }) => issues || warnings || repair);
  return { json: new Blob([JSON.stringify(rows)]), records: rows.length };
}

/** Bad rows are left out of `blob`, as with `onInvalid: "skip"`. A fault of the whole file still rejects. */
export function review<const S extends AnySchema>(
  source: Source,
  options: ReviewOptions<S> & Required<Pick<Options, "to">>,
): Promise<Review<undefined>>;
export function review<const S extends AnySchema>(
  source: Source,
  options?: ReviewOptions<S>,
): Promise<Review<Blob>>;
export async function review(source: Source, given?: ReviewOptions): Promise<Review> {
  const { keep = "all", ...options } = given ?? {};
  if (keep !== "all" && keep !== "findings") {
    claimSource(source).forEach(closeStream);
    throw createOptionError("keep", 'must be "all" or "findings".');
  }
  const pages: Page[] = [];
  const {
    blob,
    rejected = null,
    report,
  } = await runCall({ verb: "review" }, source, options, {
    page({ bytes, file, line, records, errors, warnings, repaired, causes }) {
      const counts = { first: { file, line }, records, errors, warnings, repaired, causes };
      if (keep === "all") pages.push({ ...counts, json: new Blob([bytes]) });
      else if (errors + warnings + repaired > 0) pages.push({ ...counts, ...findingsIn(bytes) });
    },
  });
  if (pages.length > 1 && !(await isBlobStored(new Blob(pages.map(({ json }) => json)))))
    throw createStorageFullError(`for the rows. Keep fewer with the option keep: "findings".`);
  return {
    blob,
    rejected,
    report,
    causes: totalCauses(pages),
    rows: (filter = "all") => new RowList(pages, filter),
  };
}
