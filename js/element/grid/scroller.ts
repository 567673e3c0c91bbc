/**
 * Virtual scrolling for content that exceeds the browser's maximum element height.
 *
 * `offset` is the logical position in pixels. Above `MAX_CONTENT_HEIGHT` it differs from `scrollTop`: wheel and
 * touch input move it pixel for pixel, a scrollbar jump moves it proportionally, and when scrolling is idle
 * `scrollTop` is resynchronised.
 */

export const ROW_HEIGHT = 36;
/** Well under every browser's limit, and small enough for positions to stay exact in 32-bit floats. */
const MAX_CONTENT_HEIGHT = 4_000_000;
/** Within this distance of either end, `offset` and `scrollTop` move at the same rate. */
const UNSCALED_MARGIN = 50_000;
const MAX_SMOOTH_STEP = 1500;
const SCROLL_IDLE_MS = 150;

/** Maps `position` from the range `from` to the range `to`, leaving the margins unscaled. */
function rescale(position: number, from: number, to: number): number {
  if (from === to || position <= UNSCALED_MARGIN) return position;
  if (position >= from - UNSCALED_MARGIN) return to - (from - position);
  return Math.round(
    UNSCALED_MARGIN +
      ((position - UNSCALED_MARGIN) * (to - 2 * UNSCALED_MARGIN)) / (from - 2 * UNSCALED_MARGIN),
  );
}

/** Returns the integers from `start` to `end`, exclusive. */
export function createRange(start: number, end: number): number[] {
  return Array.from({ length: Math.max(0, end - start) }, (_, index) => start + index);
}

/** A cell to keep in view. `column` is in pixels; the gutter is the sticky first column. */
export interface ScrollTarget {
  row: number;
  column?: { start: number; end: number; gutterWidth: number } | undefined;
}

export class Scroller {
  rowCount = 0;
  offset = 0;
  left = 0;
  width = 1200;
  /** The viewport's height, without the header row. */
  height = 10 * ROW_HEIGHT;
  #top = 0;
  #hasMoved = false;
  /** Kept until the user scrolls, because the viewport's size may be known only after the next layout. */
  #target: ScrollTarget | undefined;
  #element: Element | undefined;
  #idleTimer: ReturnType<typeof setTimeout> | undefined;
  #resizeObserver: ResizeObserver | undefined;
  readonly #onChange: () => void;

  constructor(changed: () => void) {
    this.#onChange = changed;
  }

  get contentHeight(): number {
    return Math.min(this.rowCount * ROW_HEIGHT, MAX_CONTENT_HEIGHT);
  }

  /** Returns the visible rows plus `margin` on each side. The count is constant, so that nodes are reused. */
  getRowRange(margin: number): [start: number, end: number] {
    const count = Math.min(this.rowCount, Math.ceil(this.height / ROW_HEIGHT) + 1 + 2 * margin);
    const start = Math.max(0, Math.min(Math.floor(this.offset / ROW_HEIGHT) - margin, this.rowCount - count));
    return [start, start + count];
  }

  getRowTop(position: number): number {
    return position * ROW_HEIGHT - this.offset + this.#top;
  }

  readonly attach = (element: Element | undefined): void => {
    this.#resizeObserver?.disconnect();
    this.#element = element;
    if (!element) return;
    this.#hasMoved = true;
    // jsdom has neither `ResizeObserver` nor `scrollTo`.
    if (!globalThis.ResizeObserver) return;
    this.#resizeObserver = new ResizeObserver(() => this.#measure(element));
    this.#resizeObserver.observe(element);
  };

  readonly onScroll = (): void => {
    // A move that has not been rendered yet takes precedence over the element's position.
    if (!this.#element || this.#hasMoved) return;
    const { scrollTop, scrollLeft } = this.#element;
    const [real, whole] = this.#getScrollRanges();
    const step = scrollTop - this.#top;
    const hasScrolled = Math.abs(step) > 1 || Math.abs(Math.abs(scrollLeft) - this.left) > 1;
    // A resize also scrolls, if it shortens the scroll range.
    if (hasScrolled && this.#element.clientWidth === this.width) this.#target = undefined;
    const isSmooth =
      Math.abs(step) < MAX_SMOOTH_STEP && scrollTop > UNSCALED_MARGIN && scrollTop < real - UNSCALED_MARGIN;
    this.offset = isSmooth ? this.offset + step : rescale(scrollTop, real, whole);
    this.#top = scrollTop;
    // It is negative on a right-to-left page.
    this.left = Math.abs(scrollLeft);
    clearTimeout(this.#idleTimer);
    if (isSmooth && real < whole)
      this.#idleTimer = setTimeout(() => this.#setOffset(this.offset), SCROLL_IDLE_MS);
    this.#onChange();
  };

  /** Scrolls to `offset`, and from there as far as is needed to show `target`. */
  moveTo(offset: number, target?: ScrollTarget): void {
    this.#target = target;
    if (target?.column) {
      const { start, end, gutterWidth } = target.column;
      this.left = Math.max(0, Math.min(start - gutterWidth, Math.max(this.left, end - this.width)));
    }
    const top = (target?.row ?? 0) * ROW_HEIGHT;
    this.#setOffset(target ? Math.min(top, Math.max(offset, top + ROW_HEIGHT - this.height)) : offset);
  }

  #setOffset(offset: number): void {
    const [real, whole] = this.#getScrollRanges();
    this.offset = Math.max(0, Math.min(offset, whole));
    this.#top = rescale(this.offset, whole, real);
    this.#hasMoved = true;
    this.#onChange();
  }

  /** Call this after each render, when the content has the size that the scroll position requires. */
  applyScrollPosition(): void {
    if (!this.#hasMoved || !this.#element) return;
    // `ResizeObserver` reports a new size only in the next frame, which may be long after this render.
    this.#measure(this.#element);
    this.#hasMoved = false;
    const sign = getComputedStyle(this.#element).direction === "rtl" ? -1 : 1;
    this.#element.scrollTo?.({ top: this.#top, left: sign * this.left });
    this.left = Math.abs(this.#element.scrollLeft);
  }

  #measure({ clientWidth, clientHeight }: Element): void {
    const height = Math.max(ROW_HEIGHT, clientHeight - ROW_HEIGHT);
    if (clientWidth === this.width && height === this.height) return;
    this.width = clientWidth;
    this.height = height;
    this.moveTo(this.offset, this.#target);
  }

  /** Returns the element's scroll range and the logical one. */
  #getScrollRanges(): [number, number] {
    return [
      Math.max(0, this.contentHeight - this.height),
      Math.max(0, this.rowCount * ROW_HEIGHT - this.height),
    ];
  }
}
