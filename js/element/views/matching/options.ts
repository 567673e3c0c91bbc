/** The options of the matcher's selects. */

import { html } from "lit";
import { live } from "lit/directives/live.js";
import type { Field, PreviewColumn } from "../../../index.ts";
import { truncate } from "../../../shared/truncate.ts";
import { getAllowedValues, getValueLabels } from "../../schema/fields.ts";

/** A field with more allowed values gets a text input, since rendering the options would block the page. */
export const MAX_VALUE_OPTIONS = 1000;

export function renderOption(value: string, text: string, isSelected: boolean) {
  return html`<option value=${value} .selected=${live(isSelected)}>${text}</option>`;
}

/** The selected column's samples are shown next to the select; each other option includes one. */
export function renderColumnOptions(columns: PreviewColumn[], selected: unknown) {
  return columns.map(({ name, samples: [sample] }) => {
    const suffix = sample && name !== selected ? ` (${truncate(sample, 24)})` : "";
    return renderOption(name, truncate(name) + suffix, name === selected);
  });
}

export function renderValueOptions(field: Field, selected: unknown) {
  const labels = getValueLabels(field);
  return getAllowedValues(field).map((value) =>
    renderOption(value, truncate(labels.get(value) ?? value), value === selected),
  );
}

/** An option that is not a column or a value has `data-action`, since any `value` might be one of those. */
export function renderActionOption(action: string, text: string, isSelected: boolean) {
  return html`<option value="(${action})" data-action=${action} .selected=${live(isSelected)}>${text}</option>`;
}

export function getSelectedAction({ target }: Event): string | undefined {
  return (target as HTMLSelectElement).selectedOptions?.[0]?.dataset.action;
}
