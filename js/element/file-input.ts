/** Receives files from the picker, a drop or the clipboard. */

import type { LitElement, ReactiveController } from "lit";
import { preload } from "../index.ts";
import { findInShadowRoot, focusAfterRender } from "./focus.ts";

export interface FileReceiver {
  acceptsInput(): boolean;
  hasFile(): boolean;
  receiveSource(source: File[] | string): void;
}

export class FileInputController implements ReactiveController {
  isDraggedOver = false;
  /** The paste box is open. */
  isPasting = false;
  readonly #host: LitElement;
  readonly #receiver: FileReceiver;
  #connection: AbortController | undefined;

  constructor(host: LitElement, receiver: FileReceiver) {
    this.#host = host;
    this.#receiver = receiver;
    host.addController(this);
  }

  readonly receiveSource = (source: File[] | string): void => this.#receiver.receiveSource(source);

  readonly togglePaste = (): void => {
    this.isPasting = !this.isPasting;
    void focusAfterRender(this.#host, "#paste");
  };

  hostConnected(): void {
    const host = this.#host;
    this.#connection = new AbortController();
    const { signal } = this.#connection;
    // If the engine fails to load, the check reports it.
    const preloadEngine = () => preload().catch(() => {});
    for (const type of ["pointerenter", "focusin", "dragenter"])
      host.addEventListener(type, preloadEngine, { signal, once: true });
    for (const type of ["dragover", "dragleave", "drop"] as const)
      host.addEventListener(type, (event) => this.#onDrag(event), { signal });
    host.addEventListener("click", (event) => this.#onClick(event), { signal });
    // Browsers differ on which node gets a paste when the focus is in no text field.
    host.ownerDocument.addEventListener("paste", (event) => this.#onPaste(event), { signal });
  }

  hostDisconnected(): void {
    this.#connection?.abort();
  }

  /** A click on a label is dispatched to the host, and opens the picker as on a file input. */
  #onClick(event: Event): void {
    const [target] = event.composedPath();
    const isBackdrop =
      target instanceof Element && target.closest(".empty") && !target.closest("button, label");
    if (target !== this.#host && !isBackdrop) return;
    this.#host.focus();
    if (!this.#receiver.hasFile()) findInShadowRoot(this.#host, "#file")?.click();
  }

  #onDrag(event: DragEvent): void {
    const transfer = event.dataTransfer;
    if (!transfer?.types.includes("Files")) return;
    // Also needed while input is disabled; otherwise the browser navigates to the dropped file.
    event.preventDefault();
    const acceptsInput = this.#receiver.acceptsInput();
    if (!acceptsInput) transfer.dropEffect = "none";
    else if (event.type === "drop" && transfer.files.length > 0) this.receiveSource([...transfer.files]);
    this.isDraggedOver = acceptsInput && event.type === "dragover";
    this.#host.requestUpdate();
  }

  #onPaste(event: ClipboardEvent): void {
    // An accidental paste must not replace the current file and its edits.
    if (!event.clipboardData || !this.#receiver.acceptsInput() || this.#receiver.hasFile()) return;
    const [target] = event.composedPath();
    const isInTextField = target instanceof Element && target.matches(":read-write");
    const isPasteTarget =
      this.#host.matches(":focus-within") || (this.#host.matches(":hover") && !isInTextField);
    const source = isPasteTarget && readClipboardSource(event.clipboardData);
    if (!source) return;
    event.preventDefault();
    this.receiveSource(source);
  }
}

/** Spreadsheets also put an image of the cells on the clipboard, and file managers a file's name. */
function readClipboardSource(clipboard: DataTransfer): File[] | string | undefined {
  const text = clipboard.getData("text/plain");
  const files = [...clipboard.files];
  if (/[\t\n]/.test(text) && files.every((file) => file.type.startsWith("image/"))) return text;
  return files.length > 0 ? files : undefined;
}
