export const getById = (id) => document.getElementById(id);

/** String children become text nodes, never markup. */
export function createElement(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export function setPressedButton(buttons, pressedButton) {
  for (const button of buttons) button.ariaPressed = button === pressedButton;
}

export function downloadFile(file) {
  const href = URL.createObjectURL(file);
  createElement("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Copies the text of `source`, and briefly shows the outcome in `label`. */
export async function copyText(source, label) {
  try {
    await navigator.clipboard.writeText(source.textContent);
    label.textContent = "Copied";
  } catch {
    // Without clipboard permission, selecting the text still lets the user copy it.
    getSelection().selectAllChildren(source);
    label.textContent = "Selected";
  }
  setTimeout(() => label.replaceChildren("Copy"), 1500);
}
