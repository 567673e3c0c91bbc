/** Makes one click, or one double click, cause exactly one action. */

import type { LitElement, ReactiveController } from "lit";

/** Controls for which a repeated click or key is intended. */
const REPEATABLE = "#grid, #next-error, #value, #paste, select, .match input, .formula input";
/** Some presses never end with `mouseup`, such as one that opens a native menu. */
const MAX_DEFERRAL_MS = 2000;

/** The first click usually changes what is under the pointer, so the second would trigger another action. */
export function ignoreRepeatedActivation(host: HTMLElement): void {
  const cancel = (event: Event) => {
    const [target] = event.composedPath();
    if (target instanceof Element && target.closest(REPEATABLE)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  host.addEventListener("click", (event) => event.detail > 1 && cancel(event), { capture: true });
  host.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && cancel(event), {
    capture: true,
  });
}

/**
 * Pressing the mouse button outside the editor saves its text. A render at that point would move or disable
 * the control under the pointer before the click arrives, so it is deferred until the button is released.
 */
export class RenderDeferral implements ReactiveController {
  /** While this is set, the host awaits it before rendering. */
  pending: Promise<void> | undefined;
  readonly #host: LitElement;
  #isMouseDown = false;
  #resolve: (() => void) | undefined;
  #timer: ReturnType<typeof setTimeout> | undefined;
  #connection: AbortController | undefined;

  constructor(host: LitElement) {
    this.#host = host;
    host.addController(this);
  }

  deferUntilClick(): void {
    if (!this.#isMouseDown || this.pending) return;
    this.pending = new Promise((resolve) => {
      this.#resolve = resolve;
    });
    this.#timer = setTimeout(this.#release, MAX_DEFERRAL_MS);
  }

  hostConnected(): void {
    this.#connection = new AbortController();
    const options = { capture: true, signal: this.#connection.signal };
    const { ownerDocument, shadowRoot } = this.#host;
    const onMouseDown = () => {
      this.#isMouseDown = true;
    };
    const onMouseUp = () => {
      this.#isMouseDown = false;
      // `click` is dispatched in the same task as `mouseup`.
      if (this.pending) setTimeout(this.#release);
    };
    ownerDocument.addEventListener("mousedown", onMouseDown, options);
    for (const type of ["mouseup", "dragend"]) ownerDocument.addEventListener(type, onMouseUp, options);
    // A drag on the grid's scrollbar needs its rows rendered.
    shadowRoot?.addEventListener(
      "scroll",
      (event) => (event.target as Element).id === "grid" && this.#release(),
      options,
    );
    shadowRoot?.addEventListener(
      "change",
      (event) => event.target instanceof HTMLSelectElement && onMouseUp(),
      options,
    );
  }

  hostDisconnected(): void {
    this.#connection?.abort();
    this.#isMouseDown = false;
    this.#release();
  }

  readonly #release = (): void => {
    clearTimeout(this.#timer);
    this.#resolve?.();
    this.pending = this.#resolve = undefined;
  };
}
