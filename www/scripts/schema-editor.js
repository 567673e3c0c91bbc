// The controls that show and change a SchemaStore.

import { downloadFile, getById } from "./dom.js";
import { formatSchema } from "./format.js";

const ORIGIN_LABELS = { inferred: "inferred from the file", sample: "the sample's", edited: "yours" };

export function connectSchemaEditor(store) {
  const textarea = getById("schema");

  function renderEditor() {
    const { origin, text, error, isDraft } = store.state;
    const inferredText = store.inferredSchema ? formatSchema(store.inferredSchema) : "";
    // An editor that the user has just emptied stays empty while it has the focus, ready for a paste.
    const showsInferred =
      origin === "inferred" && !isDraft && (text === undefined || document.activeElement !== textarea);
    const value = showsInferred ? inferredText : text;
    // Assigning an equal value would still reset the caret and the native undo history.
    if (textarea.value !== value) textarea.value = value;
    textarea.ariaInvalid = Boolean(error);
    getById("schema-error").textContent = error ?? "";
    getById("schema-origin").textContent = store.shownSchema ? ORIGIN_LABELS[origin] : "";
    getById("download-schema").hidden = !store.shownSchema;
    getById("replaced-schema").hidden = !store.canRestore;
    // Unlike `disabled`, this keeps the focus on a button that has just been used.
    getById("infer").ariaDisabled = origin === "inferred" && !isDraft;
    getById("undo-schema").ariaDisabled = !store.canUndo;
    getById("redo-schema").ariaDisabled = !store.canRedo;
  }

  store.addEventListener("change", renderEditor);
  textarea.addEventListener("input", () => store.setText(textarea.value));
  textarea.addEventListener("blur", renderEditor);
  getById("infer").addEventListener("click", () => store.useInferredSchema());
  getById("undo-schema").addEventListener("click", () => store.undo());
  getById("redo-schema").addEventListener("click", () => store.redo());
  getById("restore-schema").addEventListener("click", () => {
    store.restoreReplacedSchema();
    document.querySelector("[data-sample]").focus({ preventScroll: true });
  });
  // The schema that applies, not a draft: the generated code imports this file.
  getById("download-schema").addEventListener("click", () =>
    downloadFile(new File([formatSchema(store.shownSchema)], "schema.json")),
  );
}
