// The settings form. Its `autocomplete="off"` stops a browser from restoring values on Back, which would happen
// after the page had read them, and without a `change` event. The values come from storage instead.

import { getById } from "./dom.js";
import { loadState, saveState } from "./storage.js";

const form = getById("settings");

export const readSettings = () => Object.fromEntries(new FormData(form));

/** Sets the defaults too, because WebKit resets such a form when it returns from the back/forward cache. */
function showSettings(settings) {
  for (const select of form.elements) {
    const selectedOption = [...select.options].find(({ value }) => value === settings[select.name]);
    if (!selectedOption) continue;
    for (const option of select.options) option.defaultSelected = option === selectedOption;
    select.value = selectedOption.value;
  }
}

export function connectSettings(onChange) {
  showSettings(loadState("settings") ?? {});
  form.addEventListener("change", () => {
    const settings = readSettings();
    showSettings(settings);
    saveState("settings", settings);
    onChange();
  });
}
