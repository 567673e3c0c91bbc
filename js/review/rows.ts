/**
 * Any window of a checked file's rows, without the file ever being JavaScript objects.
 *
 * The engine writes its rows as pages of JSON. They are kept as Blobs, outside the page's heap, and their
 * counts are the index: finding a row is a search of the counts and one page read.
 */

/** Where a record starts. */
export interface RowLocation {
  file?: string | null;
  line: number;
}

export interface RowIssue {
  code: string;
  /** `null` if the issue is about the whole row. */
  column: string | null;
  value: string | null;
  details: Record<string, string>;
  message: string;
}

/** One record, accepted or not. */
export interface ReviewedRow extends RowLocation {
  /** The record as typed. */
  text: string;
  /**
   * The cells as typed, in the order of `report.columns`; `null` if the record could not be split. A derived field has
   * its value, and a column that the file lacks its `default`.
   */
  cells: (string | null)[] | null;
  /** Why it was rejected. */
  issues?: RowIssue[];
  /** In a rejected row: each number, date and time that could be read, as `convert` writes it, and else `null`. */
  values?: (string | null)[];
  /** Findings that reject nothing. Each names its cell by `column`. */
  warnings?: RowIssue[];
  repair?: { code: string; after: string };
}

/** One kind of error in one column, and how many rows have it. */
export interface Cause {
  code: string;
  column: string | null;
  count: number;
}

export type RowFilter = "all" | "errors" | "warnings" | "repaired" | Pick<Cause, "code" | "column">;

export interface Page {
  json: Blob;
  first: RowLocation;
  records: number;
  errors: number;
  warnings: number;
  repaired: number;
  causes: Cause[];
}

/** Rows that stay parsed, so that scrolling within a page reads it once. */
const CACHED_ROWS = 5000;

/** The property that a row needs to pass each filter. */
const ROW_PROPERTIES = { errors: "issues", warnings: "warnings", repaired: "repair" } as const;

export function hasCause(
  item: Pick<Cause, "code" | "column">,
  cause: Pick<Cause, "code" | "column">,
): boolean {
  return item.code === cause.code && item.column === cause.column;
}

function countIn(page: Page, filter: RowFilter): number {
  if (typeof filter === "object") return page.causes.find((cause) => hasCause(cause, filter))?.count ?? 0;
  return filter === "all" ? page.records : page[filter];
}

function passes(row: ReviewedRow, filter: RowFilter): boolean {
  if (typeof filter === "object") return row.issues?.some((issue) => hasCause(issue, filter)) ?? false;
  return filter === "all" || Boolean(row[ROW_PROPERTIES[filter]]);
}

/** The commonest first. */
export function totalCauses(pages: readonly Page[]): Cause[] {
  const totals = new Map<string, Cause>();
  for (const cause of pages.flatMap((page) => page.causes)) {
    const key = `${cause.code} ${cause.column}`;
    totals.set(key, { ...cause, count: cause.count + (totals.get(key)?.count ?? 0) });
  }
  return [...totals.values()].sort((one, other) => other.count - one.count);
}

/** The rows that pass one filter, in file order. */
export class RowList {
  readonly length: number;
  readonly #filter: RowFilter;
  /** The pages that hold any of the rows, each with the positions of those in this list. */
  readonly #parts: { page: Page; start: number; end: number }[] = [];
  readonly #fileOrder = new Map<string | null, number>();
  readonly #cache = new Map<Page, ReviewedRow[]>();

  constructor(pages: readonly Page[], filter: RowFilter) {
    let length = 0;
    for (const page of pages) {
      const file = page.first.file ?? null;
      if (!this.#fileOrder.has(file)) this.#fileOrder.set(file, this.#fileOrder.size);
      const count = countIn(page, filter);
      if (count > 0) this.#parts.push({ page, start: length, end: length + count });
      length += count;
    }
    this.length = length;
    this.#filter = filter;
  }

  /** The rows from position `start` up to, but without, `end`. */
  async slice(start: number, end: number): Promise<ReviewedRow[]> {
    const pieces = [];
    for (const part of this.#parts.filter((part) => part.end > start && part.start < end)) {
      const rows = await this.#read(part.page);
      pieces.push(rows.slice(Math.max(0, start - part.start), end - part.start));
    }
    return pieces.flat();
  }

  /** The position of the first row at or after `place`; `length` if there is none. */
  async positionOf(location: RowLocation): Promise<number> {
    const part = this.#parts.filter(({ page }) => this.#compare(page.first, location) <= 0).at(-1);
    if (!part) return 0;
    const rows = await this.#read(part.page);
    return part.start + rows.filter((row) => this.#compare(row, location) < 0).length;
  }

  #compare(one: RowLocation, other: RowLocation): number {
    const getFileIndex = (location: RowLocation) => this.#fileOrder.get(location.file ?? null) ?? 0;
    return getFileIndex(one) - getFileIndex(other) || one.line - other.line;
  }

  async #parse({ json, first }: Page): Promise<ReviewedRow[]> {
    const all: ReviewedRow[] = JSON.parse(await json.text());
    const rows = all.filter((row) => passes(row, this.#filter));
    for (const row of rows) row.file = first.file;
    return rows;
  }

  async #read(page: Page): Promise<ReviewedRow[]> {
    const rows = this.#cache.get(page) ?? (await this.#parse(page));
    // A Map keeps its order of insertion, so the least recently used page comes first.
    this.#cache.delete(page);
    let held = [...this.#cache.values()].reduce((sum, cached) => sum + cached.length, 0);
    for (const [oldest, cached] of this.#cache) {
      if (held <= CACHED_ROWS) break;
      this.#cache.delete(oldest);
      held -= cached.length;
    }
    this.#cache.set(page, rows);
    return rows;
  }
}
