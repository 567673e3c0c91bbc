/** Shared UI primitives. */

import { html, nothing, svg } from "lit";

const ICONS = {
  upload: "M12 15V4m0 0L8 8m4-4 4 4M5 14v4a2 2 0 0 0 2 2h10a2 2 0 0 0 2-2v-4",
  download: "M12 4v11m0 0-4-4m4 4 4-4M5 20h14",
  table: "M4 6a2 2 0 0 1 2-2h12a2 2 0 0 1 2 2v12a2 2 0 0 1-2 2H6a2 2 0 0 1-2-2zM4 10h16M4 15h16M10 4v16",
  ready: "m5 12.5 4.5 4.5L19 7.5",
  attention: "M12 6v7.5M12 18v.01",
  warning: "M12 4 2.5 20h19zM12 10v4.5M12 17.2v.01",
  question: "M8.5 9a3.5 3.5 0 1 1 5.3 3c-1.1.7-1.8 1.2-1.8 2.5M12 18.5v.01",
  close: "m6 6 12 12M18 6 6 18",
  undo: "M9 5 4.5 9.5 9 14M5 9.5h9.5a5 5 0 0 1 0 10H11",
  next: "M12 5v14m0 0-5-5m5 5 5-5",
  repaired: "M12 4l1.9 6.1L20 12l-6.1 1.9L12 20l-1.9-6.1L4 12l6.1-1.9z",
};

export type Icon = keyof typeof ICONS;

export function renderIcon(name: Icon) {
  return html`<svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
    ${svg`<path d=${ICONS[name]} />`}
  </svg>`;
}

interface ButtonOptions {
  id?: string;
  kind?: "primary" | "quiet" | "link";
  renderIcon?: Icon;
  /** For a button that opens a panel. */
  expanded?: boolean;
  disabled?: boolean;
}

export function renderButton(label: string, action: () => unknown, options: ButtonOptions = {}) {
  return html`
    <button
      type="button"
      id=${options.id ?? nothing}
      class=${options.kind ?? "plain"}
      part="button ${options.kind ?? "plain"}"
      aria-expanded=${options.expanded ?? nothing}
      ?disabled=${options.disabled}
      @click=${action}
    >
      ${options.renderIcon && renderIcon(options.renderIcon)}${label}
    </button>
  `;
}

export function renderLink(label: string, action: () => unknown, expanded?: boolean) {
  return renderButton(label, action, { kind: "link", expanded });
}

/** Without `fraction`, the bar is indeterminate. */
export function renderProgressBar(label: string, fraction: number | undefined) {
  const percent = fraction === undefined ? undefined : Math.round(Math.min(1, fraction) * 100);
  return html`
    <div
      class="progress"
      part="progress"
      role="progressbar"
      aria-label=${label}
      aria-valuenow=${percent ?? nothing}
    >
      <div .style=${percent === undefined ? "" : `width:${percent}%`}></div>
    </div>
  `;
}

/** Joins the truthy `facts`. Lines wrap between items, not within one. */
export function renderInlineList(facts: unknown[]) {
  const given = facts.filter(Boolean);
  return given.map(
    (fact, index) => html`<span class="fact">${fact}${index < given.length - 1 ? " ·" : ""}</span> `,
  );
}

export function renderErrorNote(text: string) {
  return html`<p class="note error" part="error" role="alert">${text}</p>`;
}

export function renderErrorPanel(text: string) {
  return html`<div class="panel">${renderErrorNote(text)}</div>`;
}
