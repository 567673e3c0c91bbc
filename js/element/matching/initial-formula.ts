/** The formula that the matcher shows when the user chooses a kind. It is a starting point, with its results in view. */

import type { Field } from "../../index.ts";
import { type Formula, isFormula, isNumeric, NO_COLUMN, SPLIT_PARTS } from "../schema/formula.ts";
import type { MatchingDraft } from "./draft.ts";

export type FormulaOption = "split" | "combine" | "constant";

/** In order of preference, if the samples contain several. */
const SEPARATORS = [";", ",", " ", "/", "-"];
const COMPLEMENTS = { first: "rest", rest: "first", initial: "last", last: "initial" } as const;

export function createInitialFormula(draft: MatchingDraft, field: Field, option: FormulaOption): Formula {
  if (option === "constant") return { kind: "constant", value: "" };
  if (option === "split") return createSplit(draft, field);
  const columns = [NO_COLUMN, NO_COLUMN];
  return isNumeric(field) ? { kind: "subtract", columns } : { kind: "join", columns, separator: " " };
}

function createSplit(draft: MatchingDraft, field: Field): Formula {
  const splits = draft.fields
    .map((other) => (other === field ? NO_COLUMN : draft.getSource(other)))
    .filter(isFormula)
    .filter((formula) => formula.kind === "split");
  // A column is usually split into two fields, so the second takes what the first leaves.
  const unpaired = splits.find(
    ({ columns }) => splits.filter((it) => it.columns[0] === columns[0]).length === 1,
  );
  if (unpaired) return { ...unpaired, part: COMPLEMENTS[unpaired.part] };
  return { kind: "split", columns: [NO_COLUMN], separator: " ", part: SPLIT_PARTS[0] };
}

/** Returns the first separator that all samples of `column` contain, or else a space. */
export function findSeparator(draft: MatchingDraft, column: string): string {
  const samples = draft.columns.find(({ name }) => name === column)?.samples ?? [];
  const isCommon = (separator: string) => samples.every((sample) => sample.trim().includes(separator));
  return (samples.length > 0 && SEPARATORS.find(isCommon)) || " ";
}
