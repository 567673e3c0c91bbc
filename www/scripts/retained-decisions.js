// When its schema gets other field names, the element discards the user's answers, column matches and some
// cell edits. This finds what was discarded by comparing two reports, and returns it as options.

const isColumnMatch = (id, name) => `:${id}`.endsWith(`:column:${name}`);

/** The entries of `settings` under `keys`, for each file. */
function pickSettings(settings, keys) {
  const picked = Object.fromEntries(keys.filter((key) => key in settings).map((key) => [key, settings[key]]));
  const files = Object.entries(settings.files ?? {}).map(([name, own]) => [name, pickSettings(own, keys)]);
  return files.length > 0 ? { ...picked, files: Object.fromEntries(files) } : picked;
}

/** Another delimiter, sheet or header makes other columns, to which earlier decisions do not apply. */
const getLayoutKey = ({ settings }) =>
  JSON.stringify(pickSettings(settings, ["delimiter", "sheet", "header"]));

/** A report's edits, with the column's index in the file instead of a name that the next schema may lack. */
function listIndexedEdits({ settings, columns }) {
  return (settings.edits ?? []).flatMap(({ column, ...edit }) => {
    if (column === undefined) return edit;
    const columnIndex = columns.find(({ name }) => name === column)?.index;
    return Number.isInteger(columnIndex) ? { ...edit, columnIndex } : [];
  });
}

export class RetainedDecisions {
  /** Every question asked about this source, by id. A report's other `answers` are inferred, not the user's. */
  #questions = new Map();
  #lastReport;
  /** Set from a schema change until the first report under the new schema. */
  #reportBeforeChange;
  /** The layouts under which the retained decisions hold. */
  #layoutKeys = [];
  #hasRestarted = false;
  #answers = {};
  #edits = [];
  #extraColumns;
  #formatSettings = {};

  get editCount() {
    return this.#edits.length;
  }

  /** Call before the element gets another schema. */
  recordSchemaChange() {
    this.#reportBeforeChange ??= this.#lastReport;
  }

  recordReport(report) {
    for (const question of report.questions) this.#questions.set(question.id, question);
    const previous = this.#reportBeforeChange;
    if (previous) {
      this.#retainDiscarded(previous, report);
      // Restoring an answer about the delimiter or header brings the previous layout back.
      this.#layoutKeys = [previous, report].map(getLayoutKey);
    } else if (!this.#layoutKeys.includes(getLayoutKey(report))) {
      this.#clear();
    }
    this.#lastReport = report;
    this.#reportBeforeChange = undefined;
    this.#hasRestarted = false;
  }

  /**
   * Call after an `options` error, which means that a decision names something that no longer exists. Returns
   * whether the element must be given its source again, to drop its own decisions; the next report restores them.
   */
  recordOptionsError() {
    const mustRestart = Boolean(this.#reportBeforeChange) && !this.#hasRestarted;
    this.#hasRestarted = true;
    if (mustRestart) {
      this.#formatSettings = pickSettings(this.#reportBeforeChange.settings, [
        "delimiter",
        "sheet",
        "header",
        "encoding",
      ]);
    } else {
      this.#clear();
    }
    return mustRestart;
  }

  /** The retained answers to questions, as `{ question, choice }`. */
  listAnswers() {
    return Object.entries(this.#answers).flatMap(([id, choiceId]) => {
      const question = this.#questions.get(id);
      const choice = question?.choices.find((candidate) => candidate.id === choiceId);
      return choice && this.#isAnswerToQuestion(id) ? { question, choice } : [];
    });
  }

  discardAnswer(id) {
    delete this.#answers[id];
  }

  discardEdits() {
    this.#edits = [];
  }

  /** The options that apply under `schema`, which is `undefined` if it is inferred. */
  toOptions(schema) {
    const answers = Object.entries(this.#answers).filter(
      ([id]) => this.#isAnswerToQuestion(id) || schema?.fields.some(({ name }) => isColumnMatch(id, name)),
    );
    // Column names under a new schema are unknown until its first report.
    const columns = this.#reportBeforeChange ? [] : (this.#lastReport?.columns ?? []);
    const edits = this.#edits.flatMap(({ columnIndex, ...edit }) => {
      if (columnIndex === undefined) return edit;
      return columns
        .filter(({ index }) => index === columnIndex)
        .map(({ name }) => ({ ...edit, column: name }));
    });
    return {
      ...this.#formatSettings,
      ...(answers.length > 0 && { answers: Object.fromEntries(answers) }),
      ...(edits.length > 0 && { edits }),
      ...(schema && this.#extraColumns && { extraColumns: this.#extraColumns }),
    };
  }

  #clear() {
    this.#answers = {};
    this.#edits = [];
    this.#extraColumns = undefined;
  }

  #isAnswerToQuestion(id) {
    return this.#questions.has(id) && this.#questions.get(id).code !== "column";
  }

  #retainDiscarded(previous, current) {
    const { answers = {}, extraColumns } = previous.settings;
    for (const [id, choiceId] of Object.entries(answers)) {
      const isMatch = previous.schema.fields.some(({ name }) => isColumnMatch(id, name));
      const isDiscarded = current.settings.answers?.[id] !== choiceId;
      if (isDiscarded && (isMatch || this.#questions.has(id))) this.#answers[id] = choiceId;
    }
    const keptEdits = new Set(
      [...listIndexedEdits(current), ...this.#edits].map((edit) => JSON.stringify(edit)),
    );
    this.#edits.push(...listIndexedEdits(previous).filter((edit) => !keptEdits.has(JSON.stringify(edit))));
    if (!current.settings.extraColumns) this.#extraColumns ??= extraColumns;
  }
}
