/** Focus management across renders that replace nodes. */

import type { LitElement, ReactiveController } from "lit";

/** Returns the match of the first selector in `selectors` that has one. */
export function findInShadowRoot({ shadowRoot }: Element, selectors: string): HTMLElement | undefined {
  const matches = selectors.split(",").map((selector) => shadowRoot?.querySelector<HTMLElement>(selector));
  return matches.find((match) => match) ?? undefined;
}

export async function focusAfterRender(
  host: LitElement,
  selectors: string,
  selection?: "all" | "end",
): Promise<void> {
  host.requestUpdate();
  await host.updateComplete;
  const target = findInShadowRoot(host, selectors) as HTMLInputElement | undefined;
  target?.focus();
  if (selection)
    target?.setSelectionRange(selection === "all" ? 0 : target.value.length, target.value.length);
}

/** Restores the focus if a render removed the focused node, which would reset the tab order. */
export function keepFocus(host: LitElement): ReactiveController {
  let focused: Element | null | undefined;
  return {
    hostUpdate() {
      focused = host.shadowRoot?.activeElement;
    },
    hostUpdated() {
      if (focused && !focused.isConnected)
        findInShadowRoot(host, "#grid, #file")?.focus({ preventScroll: true });
    },
  };
}

/** The status line holds the focus while a check runs. Afterwards the focus moves to the next thing to do. */
export function forwardFocus(host: LitElement): void {
  if (!host.shadowRoot?.activeElement?.matches("#verdict:focus")) return;
  findInShadowRoot(
    host,
    "#retry, .match select, .question:not(:has(:checked)) input, #grid, #upload:enabled",
  )?.focus();
}
