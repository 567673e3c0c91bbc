// Lists the RetainedDecisions. The element no longer shows them, so this is where each can be withdrawn.

import { createElement, getById } from "./dom.js";
import { formatCount } from "./format.js";

export function renderDecisionList(decisions, onDiscard) {
  function createItem(content, buttonLabel, discard) {
    const onclick = ({ detail: clickCount }) => {
      // The second click of a double click would hit the item that has moved up.
      if (clickCount > 1) return;
      discard();
      onDiscard();
    };
    return createElement(
      "li",
      {},
      ...content,
      " ",
      createElement("button", { type: "button", onclick }, buttonLabel),
    );
  }

  const items = decisions
    .listAnswers()
    .map(({ question, choice }) =>
      createItem([`${question.message} `, createElement("b", {}, choice.label)], "Ask again", () =>
        decisions.discardAnswer(question.id),
      ),
    );
  if (decisions.editCount > 0) {
    const text = `Kept from before the schema changed: ${formatCount(decisions.editCount, "edit")}.`;
    items.push(createItem([text], "Revert", () => decisions.discardEdits()));
  }
  getById("retained-decisions").replaceChildren(...items);
  getById("retained-decisions").hidden = items.length === 0;
}
