/** Remembers how columns and values were matched, for the next file with the same header and fields. */

import type { Schema } from "../../index.ts";
import { getSourceColumns, isFieldSource, type Matching, rewritesSchema } from "../schema/formula.ts";
import { filterValidMappings, mergeValueMaps, type ValueMap } from "../schema/value-map.ts";
import type { Decisions } from "./decisions.ts";
import { assignToFiles, findHeaders } from "./headers.ts";
import { loadEntries, type MatchStore, type StoredEntry, updateEntries } from "./match-store.ts";
import type { CheckResult, Header } from "./result.ts";

export type StoredDecisions = Pick<Decisions, "columns" | "values">;

const getSignature = (names: readonly string[]) => JSON.stringify([...names].sort());
const getHeaderSignature = ({ columns }: Header) => getSignature(columns.map(({ name }) => name));

export class StoredMatchings {
  readonly #files: readonly File[];
  readonly #getStore: () => MatchStore | undefined;
  /** Cached, since the store may be a server and each edit starts a check. */
  #entries: Promise<StoredEntry[]> | undefined;

  constructor(files: readonly File[], getStore: () => MatchStore | undefined) {
    this.#files = files;
    this.#getStore = getStore;
  }

  /** Call this before a check, so that the store is read meanwhile. */
  fetchEntries(): Promise<StoredEntry[]> {
    this.#entries ??= loadEntries(this.#getStore());
    return this.#entries;
  }

  /** Returns what is stored for the headers of the files. */
  async loadDecisions(outcome: CheckResult): Promise<StoredDecisions> {
    const loaded: StoredDecisions = {};
    if (!outcome.matchableFields) return loaded;
    const fields = getSignature(outcome.matchableFields);
    const entries = (await this.fetchEntries()).filter((entry) => entry.fields === fields);
    // Reading the headers takes a call for each file.
    const headers = entries.length > 0 ? await findHeaders(this.#files, outcome) : [];
    for (const header of headers) {
      const entry = header.isNamed && entries.find((it) => it.header === getHeaderSignature(header));
      if (!entry) continue;
      const matching = parseMatching(entry, header, outcome);
      if (matching && (headers.length === 1 || !rewritesSchema(matching)))
        loaded.columns = { ...loaded.columns, ...assignToFiles(header, matching) };
      loaded.values = mergeValueMaps(loaded.values, parseValueMap(entry, outcome.report.schema));
    }
    return loaded;
  }

  /** Deletes the entry of each header for which `decisions` has nothing. */
  saveDecisions(outcome: CheckResult | undefined, { columns, values }: StoredDecisions): void {
    if (!outcome?.matchableFields) return;
    const fields = getSignature(outcome.matchableFields);
    this.#entries = undefined;
    updateEntries(this.#getStore(), async (entries) => {
      const headers = (await findHeaders(this.#files, outcome)).filter(({ isNamed }) => isNamed);
      const signatures = new Set(headers.map(getHeaderSignature));
      const own = headers.flatMap((header) => {
        const matching = columns?.[header.files[0]];
        const omitted = matching?.omittedColumns.length ? matching.omittedColumns : undefined;
        const entry = {
          fields,
          header: getHeaderSignature(header),
          columns: matching?.sources,
          omitted,
          values,
        };
        return matching || values ? [entry] : [];
      });
      return [...own, ...entries.filter((entry) => entry.fields !== fields || !signatures.has(entry.header))];
    });
  }
}

function parseMatching(
  { columns, omitted }: StoredEntry,
  header: Header,
  outcome: CheckResult,
): Matching | undefined {
  const names = new Set(header.columns.map(({ name }) => name));
  const isValid = (source: unknown) =>
    isFieldSource(source) && getSourceColumns(source).every((it) => names.has(it));
  if (!(columns instanceof Object) || !Object.values(columns).every(isValid)) return undefined;
  // Without `"keep"`, the app's own rule for unexpected columns applies.
  const mayOmit = outcome.options.extraColumns === "keep" && Array.isArray(omitted);
  return {
    sources: columns as Matching["sources"],
    omittedColumns: mayOmit ? omitted.filter((name) => names.has(name)) : [],
  };
}

/** The allowed values may have changed since the entry was stored. */
function parseValueMap({ values }: StoredEntry, schema: Schema): ValueMap | undefined {
  return values instanceof Object ? filterValidMappings(values as ValueMap, schema) : undefined;
}
