// The schema that applies, the editor's text, and their undo history. Fires `change` after every update.

import { changeFieldType } from "./field-type.js";
import { formatList, formatSchema } from "./format.js";
import { findSchemaError } from "./schema-validation.js";
import { loadState, saveState } from "./storage.js";

const DEBOUNCE_MS = 400;
const MAX_HISTORY_LENGTH = 100;

/**
 * A state is immutable, and has:
 * - `origin`: "inferred", "sample" or "edited"
 * - `schema`: the schema that applies; none while it is inferred
 * - `text`: the editor's text; none while the editor shows the inferred schema
 * - `isDraft`: `text` is not applied, because validation is pending or found `error`
 * - `suspended`: `[field name, properties]` pairs that the field's current type does not allow
 * - `notice`: a sentence about the change that led to this state
 */
const INFERRED_STATE = { origin: "inferred" };

const isUserWork = ({ origin, isDraft }) => origin === "edited" || Boolean(isDraft);

export class SchemaStore extends EventTarget {
  state = INFERRED_STATE;
  /** The schema of the last report that had none given. */
  inferredSchema;
  #undoStack = [];
  #redoStack = [];
  #debounceTimer;
  #typeChanges = Promise.resolve();
  /** The user's last own state, while a sample's or an inferred schema has replaced it. */
  #replacedState;

  get canUndo() {
    return this.#undoStack.length > 0;
  }

  get canRedo() {
    return this.#redoStack.length > 0;
  }

  get canRestore() {
    return this.#replacedState !== undefined;
  }

  get shownSchema() {
    return this.state.schema ?? this.inferredSchema;
  }

  loadSavedState() {
    const { state = INFERRED_STATE, replacedState } = loadState("schema") ?? {};
    this.#replacedState = replacedState;
    // A sample's file is gone after a reload, so its schema is not restored.
    this.#setState(isUserWork(state) ? state : INFERRED_STATE);
  }

  setInferredSchema(schema) {
    this.inferredSchema = schema;
    this.dispatchEvent(new Event("change"));
  }

  /** Without `schema`, the sample's types are inferred. */
  useSampleSchema(schema) {
    this.#replaceState(schema ? { origin: "sample", schema, text: formatSchema(schema) } : INFERRED_STATE);
  }

  /** A sample's schema does not apply to the user's own file. */
  dropSampleSchema() {
    if (this.state.origin === "sample" && !this.state.isDraft) this.#setState(INFERRED_STATE);
  }

  useInferredSchema() {
    this.#replaceState(INFERRED_STATE);
  }

  restoreReplacedSchema() {
    if (this.canRestore) this.#pushState(this.#replacedState);
  }

  /** Applies `text` after a pause in typing. Each such pause ends one undo step. */
  setText(text) {
    if (this.#debounceTimer === undefined) this.#recordState();
    const { origin, schema, suspended, error } = this.state;
    this.#setState({ origin, schema, suspended, error, text, isDraft: true });
  }

  /** Resolves to whether the type was applied. Calls run in order, as arrow keys on a menu make several. */
  setFieldType(name, type) {
    this.#typeChanges = this.#typeChanges.then(() => this.#applyFieldType(name, type));
    return this.#typeChanges;
  }

  undo() {
    this.#moveInHistory(this.#undoStack, this.#redoStack);
  }

  redo() {
    this.#moveInHistory(this.#redoStack, this.#undoStack);
  }

  #moveInHistory(fromStack, toStack) {
    if (fromStack.length === 0) return;
    toStack.push(this.state);
    this.#setState(fromStack.pop());
  }

  async #applyFieldType(name, type) {
    if (this.state.isDraft) await this.#applyDraft();
    const { state } = this;
    try {
      if (state.isDraft) throw new Error("Correct the schema's text first, or undo that edit.");
      const suspendedByField = new Map(state.suspended);
      const { schema, suspended } = await changeFieldType(
        this.shownSchema,
        name,
        type,
        suspendedByField.get(name),
      );
      if (this.state !== state) return false;
      suspendedByField.set(name, suspended);
      const keys = formatList(suspended.map(({ key }) => `"${key}"`));
      const notice =
        keys && `The type ${type} does not allow the ${keys} of "${name}". Change it back to restore that.`;
      this.#pushState({
        origin: "edited",
        schema,
        text: formatSchema(schema),
        suspended: [...suspendedByField],
        notice,
      });
      return true;
    } catch (error) {
      if (this.state === state)
        this.#setState({ ...state, notice: `The type was not changed. ${error.message}` });
      return false;
    }
  }

  async #applyDraft() {
    this.#cancelDebounce();
    const { state } = this;
    const { text, suspended } = state;
    if (text.trim() === "") return this.#setState({ ...INFERRED_STATE, text });
    let nextState;
    try {
      const schema = JSON.parse(text);
      const error = await findSchemaError(schema);
      nextState = error ? { ...state, error } : { origin: "edited", schema, text, suspended };
    } catch (error) {
      const prefix = error instanceof SyntaxError ? "This is not valid JSON. " : "";
      nextState = { ...state, error: prefix + error.message };
    }
    // A later change supersedes this result.
    if (this.state === state) this.#setState(nextState, { isValidated: true });
  }

  #replaceState(state) {
    if (state.text === this.state.text && state.origin === this.state.origin) return;
    if (isUserWork(this.state)) this.#replacedState = this.state;
    this.#pushState(state);
  }

  #pushState(state) {
    this.#recordState();
    this.#setState(state);
  }

  #recordState() {
    this.#undoStack = [...this.#undoStack, this.state].slice(-MAX_HISTORY_LENGTH);
    this.#redoStack = [];
  }

  #cancelDebounce() {
    clearTimeout(this.#debounceTimer);
    this.#debounceTimer = undefined;
  }

  #setState(state, { isValidated = false } = {}) {
    this.#cancelDebounce();
    this.state = state;
    if (state === this.#replacedState) this.#replacedState = undefined;
    if (state.isDraft && !isValidated)
      this.#debounceTimer = setTimeout(() => this.#applyDraft(), DEBOUNCE_MS);
    saveState("schema", { state, replacedState: this.#replacedState });
    this.dispatchEvent(new Event("change"));
  }
}
