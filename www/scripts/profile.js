// A card for each column, with a plot of its values and a menu for its type.

import { rollup } from "d3-array";
import { createElement, getById } from "./dom.js";
import { formatCount, formatNumber } from "./format.js";
import { createPlot } from "./plots.js";
import { readProfileRows } from "./profile-rows.js";

const MAX_CARD_COUNT = 24;
const TYPES = ["string", "integer", "number", "boolean", "date", "time", "datetime"];

export class ColumnProfile {
  #section = getById("profile");
  #cards = getById("columns");
  #note = getById("profile-note");
  #controller = new AbortController();
  #setType;

  /** `setType(name, type)` resolves to whether the type was applied. */
  constructor(setType) {
    this.#setType = setType;
  }

  clear() {
    this.#controller.abort();
    this.#section.hidden = true;
    this.#cards.replaceChildren();
  }

  /** If `report` is `null` or yields no rows, the previous cards stay, marked as outdated. */
  async update(source, report) {
    this.#controller.abort();
    this.#controller = new AbortController();
    const { signal } = this.#controller;
    if (!report) return this.#markOutdated();
    // The element reports a failure to read the file, so it needs no second message here.
    const sample = await readProfileRows(source, report, signal).catch(() => undefined);
    if (signal.aborted) return;
    if (!sample?.rows.length) return this.#markOutdated();

    const fields = listOutputFields(report).slice(0, MAX_CARD_COUNT);
    const cards = [];
    for (const field of fields) {
      cards.push(this.#createCard(field, sample, report));
      // Yields to the event loop, so that a wide table does not block input.
      await new Promise((resolve) => setTimeout(resolve));
      if (signal.aborted) return;
    }
    const focusedIndex = [...this.#cards.children].findIndex((card) => card.contains(document.activeElement));
    this.#cards.replaceChildren(...cards);
    cards[focusedIndex]?.querySelector("select").focus({ preventScroll: true });
    this.#note.textContent = describeSample(sample, report, fields.length);
    this.#section.hidden = false;
  }

  #markOutdated() {
    this.#note.textContent = "No rows can be read at the moment. These cards are from the previous check.";
    for (const select of this.#cards.querySelectorAll("select")) select.disabled = true;
  }

  #createCard({ name, title = name, type = "string" }, { rows, textColumns }, report) {
    const options = [...new Set([...TYPES, type])].map(
      (value) => new Option(value, value, value === type, value === type),
    );
    const select = createElement("select", { ariaLabel: `Type of ${title}` }, ...options);
    select.addEventListener("change", async () => {
      if (!(await this.#setType(name, select.value))) select.value = type;
    });
    const texts = rows
      .map((row) => row[name])
      .filter((value) => value != null && value !== "")
      .map((value) => (typeof value === "object" ? JSON.stringify(value) : String(value)));
    const countsByText = rollup(texts, ({ length }) => length, String);
    const missingCount = report.columns.find((column) => column.name === name)?.missing;
    const missing = missingCount ? `${formatNumber(missingCount)} empty in the file` : "none empty";
    const isReadAsText = textColumns.has(name);
    return createElement(
      "article",
      { className: "column" },
      createElement("header", {}, createElement("h3", { title }, title), select),
      createPlot(isReadAsText ? "string" : type, texts, countsByText),
      createElement("p", {}, `${formatNumber(countsByText.size)} distinct · ${missing}`),
      isReadAsText
        ? createElement("p", { className: "error" }, "Needs attention, so it is shown as text.")
        : "",
    );
  }
}

function listOutputFields({ schema }) {
  return schema.fields.filter(({ output }) => output !== false);
}

function describeSample({ rows, textColumns }, report, cardCount) {
  const isFallback = textColumns.size > 0;
  const isPartial = !isFallback && rows.length < report.counts.accepted;
  const rowCount = formatCount(rows.length, isFallback ? "row" : "accepted row");
  const columns = cardCount < listOutputFields(report).length ? ` and the first ${cardCount} columns` : "";
  return `From ${isPartial ? "the first " : ""}${rowCount}${columns}. Change a type to see what breaks.`;
}
