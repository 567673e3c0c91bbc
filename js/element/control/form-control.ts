/** The attributes, form association and validity of a native form control. */

import { LitElement } from "lit";
import { findInShadowRoot } from "../focus.ts";
import { attachFormInternals } from "./internals.ts";

/** The form value and validity. */
export interface FormState {
  value?: File | null;
  validityFlag?: keyof ValidityStateFlags;
  message?: string;
}

export class FormControl extends LitElement {
  static formAssociated = true;

  /** @internal */
  protected readonly internals = attachFormInternals(this);
  #customMessage = "";

  get name(): string {
    return this.getAttribute("name") ?? "";
  }

  set name(value: string) {
    this.setAttribute("name", value);
  }

  get required(): boolean {
    return this.hasAttribute("required");
  }

  set required(value: boolean) {
    this.toggleAttribute("required", Boolean(value));
  }

  get disabled(): boolean {
    return this.hasAttribute("disabled");
  }

  set disabled(value: boolean) {
    this.toggleAttribute("disabled", Boolean(value));
  }

  get form(): HTMLFormElement | null {
    return this.internals.form;
  }

  get labels(): NodeList {
    return this.internals.labels;
  }

  get validity(): ValidityState {
    return this.internals.validity;
  }

  get validationMessage(): string {
    return this.internals.validationMessage;
  }

  get willValidate(): boolean {
    return this.internals.willValidate;
  }

  checkValidity(): boolean {
    return this.internals.checkValidity();
  }

  reportValidity(): boolean {
    return this.internals.reportValidity();
  }

  /** As on an input: any message but `""` makes the control invalid. */
  setCustomValidity(message: string): void {
    this.#customMessage = message;
    this.onStateChange();
  }

  formDisabledCallback(): void {
    this.onStateChange();
  }

  override focus(options?: FocusOptions): void {
    findInShadowRoot(this, "#file")?.focus(options);
  }

  /** @internal */
  protected onStateChange(): void {
    this.requestUpdate();
  }

  /** @internal */
  protected updateFormState({ value = null, validityFlag, message = "" }: FormState): void {
    const flags = {
      ...(validityFlag && { [validityFlag]: true }),
      ...(this.#customMessage && { customError: true }),
    };
    const anchor = findInShadowRoot(this, "#consent:enabled, #upload:enabled, #file");
    this.internals.setFormValue(value, null);
    this.internals.setValidity(flags, this.#customMessage || message, anchor);
  }

  /** @internal */
  protected get labelText(): string {
    const labels = [...this.labels].map((label) => label.textContent?.trim());
    return this.getAttribute("aria-label") ?? labels.join(" ");
  }
}
