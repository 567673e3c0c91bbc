/** Runs the engine on a formula before it is confirmed, to show its first results or why it is invalid. */

import { type Field, type Issue, read, validateCells } from "../../index.ts";
import { SINGLE_FILE_KEY } from "../check/decisions.ts";
import { getReadOptions } from "../check/file-preview.ts";
import type { CheckResult, Header } from "../check/result.ts";
import { getOperandNames } from "../schema/fields.ts";
import {
  type ColumnFormula,
  type FieldSource,
  type Formula,
  isFormula,
  isNumeric,
} from "../schema/formula.ts";
import { rewriteSchema } from "../schema/rewrite.ts";

const MAX_EXAMPLES = 3;

export interface FormulaResult {
  examples: { inputs: string[]; output: string }[];
  isValid: boolean;
  /** Why a constant is invalid. */
  issue?: Issue;
  /** The value of a valid constant. */
  literal?: unknown;
}

/** What the samples need of a `MatchingDraft`. */
interface Selection {
  outcome: CheckResult;
  header: Header;
  fields: Field[];
  getSource(field: Field): FieldSource;
}

interface SampleRequest {
  key: string;
  promise: Promise<void>;
  result?: FormulaResult;
}

export class FormulaSamples {
  readonly #files: readonly File[];
  readonly #draft: Selection;
  /** By field name, the latest request. */
  readonly #requests = new Map<string, SampleRequest>();

  constructor(files: readonly File[], draft: Selection) {
    this.#files = files;
    this.#draft = draft;
  }

  /** Returns `undefined` until the engine has answered, and then calls `onLoad`. */
  getResult(field: Field, formula: Formula, onLoad: () => void): FormulaResult | undefined {
    const operands = this.#findOperandFields(formula);
    const key = JSON.stringify([formula, operands.map(({ name }) => name)]);
    const latest = this.#requests.get(field.name);
    if (latest?.key === key) return latest.result;
    const loading =
      formula.kind === "constant"
        ? this.#checkConstant(field, formula.value)
        : this.#readExamples(field, formula, operands);
    const promise = loading
      // Any other failure is not the formula's, and the check of the file reports it.
      .catch((error) => ({ examples: [], isValid: Object(error).code !== "schema" }))
      .then((result) => {
        request.result = result;
        onLoad();
      });
    const request: SampleRequest = { key, promise };
    this.#requests.set(field.name, request);
    return undefined;
  }

  /** Returns `source` with its `literal`, if it is a constant whose result has been loaded. */
  addLiteral(field: Field, source: FieldSource): FieldSource {
    if (!isFormula(source) || source.kind !== "constant") return source;
    return { ...source, literal: this.#requests.get(field.name)?.result?.literal ?? source.literal };
  }

  async waitForResults(): Promise<void> {
    await Promise.all([...this.#requests.values()].map(({ promise }) => promise));
  }

  /** Returns the fields that take one of the formula's columns as it is. The formula reads their values. */
  #findOperandFields(formula: Formula): Field[] {
    const columns = formula.kind === "constant" ? [] : formula.columns;
    return this.#draft.fields.filter((field) => {
      const source = this.#draft.getSource(field);
      return !isFormula(source) && columns.includes(source);
    });
  }

  async #checkConstant(field: Field, value: string): Promise<FormulaResult> {
    const { options, report } = this.#draft.outcome;
    const { region, strict } = options;
    const { missingValues } = report.schema;
    const constraints = { ...field.constraints, required: true };
    // As text, a number keeps all its digits, but `default` would read it with the field's own separators.
    const readField = field.decimalChar || field.groupChar ? field : toTextOutput(field);
    const cellField = { ...readField, constraints, default: undefined, output: undefined };
    const { issues, head } = await validateCells(
      { [field.name]: value },
      { schema: { fields: [cellField], missingValues }, region, strict },
    );
    const issue = issues.find(({ severity }) => severity === "error");
    return { examples: [], isValid: !issue, issue, literal: head[0]?.[field.name] };
  }

  async #readExamples(field: Field, formula: ColumnFormula, operands: Field[]): Promise<FormulaResult> {
    const { outcome, header } = this.#draft;
    // Without constraints, and with text as the result of a text formula, no row is rejected for its result.
    const isText = formula.kind === "split" || formula.kind === "join";
    const { schema, columnsByField } = rewriteSchema(
      {
        fields: [...operands, isText ? { name: field.name } : field].map(removeRules),
        missingValues: outcome.report.schema.missingValues,
      },
      {
        sources: Object.fromEntries([...operands, field].map((it) => [it.name, this.#draft.getSource(it)])),
        omittedColumns: [],
      },
    );
    const [file] = header.files;
    const options = getReadOptions(outcome, file === SINGLE_FILE_KEY ? undefined : file);
    const layoutAnswers = Object.entries(options.answers ?? {}).filter(([id]) => !id.startsWith("column:"));
    const columnAnswers = [...columnsByField].map(([name, column]) => [`column:${name}`, column]);
    const rows = read(this.#files, {
      ...options,
      schema: { ...schema, fields: schema.fields.map(toTextOutput) },
      answers: Object.fromEntries([...layoutAnswers, ...columnAnswers]),
      extraColumns: "ignore",
      onInvalid: "skip",
    });
    const names = getOperandNames(schema.fields.find(({ name }) => name === field.name));
    for await (const batch of rows) {
      const examples = batch
        .map((row) => ({
          inputs: names.map((name) => String(row[name] ?? "")),
          output: String(row[field.name] ?? ""),
        }))
        .filter(({ inputs }) => inputs.some(Boolean));
      return { examples: examples.slice(0, MAX_EXAMPLES), isValid: true };
    }
    return { examples: [], isValid: true };
  }
}

function removeRules({ constraints, categories, warnings, messages, ...field }: Field): Field {
  return field;
}

/** Makes `read` return every field, and numbers with all their digits. */
function toTextOutput({ as, output, ...field }: Field): Field {
  return isNumeric(field) ? { ...field, as: "string" } : field;
}
