/** `ElementInternals`, with a substitute for jsdom and happy-dom, which have no form-associated custom elements. */

export type FormInternals = Pick<
  ElementInternals,
  | "form"
  | "labels"
  | "validity"
  | "validationMessage"
  | "willValidate"
  | "checkValidity"
  | "reportValidity"
  | "setFormValue"
  | "setValidity"
>;

const VALIDITY_FLAGS =
  "badInput customError patternMismatch rangeOverflow rangeUnderflow stepMismatch tooLong tooShort typeMismatch valueMissing";

export function attachFormInternals(host: HTMLElement): FormInternals {
  const internals: Partial<ElementInternals> | undefined = host.attachInternals?.();
  return internals?.setFormValue && internals.setValidity
    ? (internals as ElementInternals)
    : new EmulatedInternals(host);
}

/** Tracks the validity of the host. The form itself sees neither that nor the value. */
class EmulatedInternals implements FormInternals {
  validationMessage = "";
  #flags: ValidityStateFlags = {};

  constructor(readonly host: HTMLElement) {}

  get form(): HTMLFormElement | null {
    const id = this.host.getAttribute("form");
    return id === null
      ? this.host.closest("form")
      : (this.#queryAll<HTMLFormElement>("form").find((form) => form.id === id) ?? null);
  }

  get labels(): NodeList {
    const { host } = this;
    const isLabel = (label: HTMLLabelElement) =>
      label.htmlFor ? label.htmlFor === host.id : label.contains(host);
    return this.#queryAll<HTMLLabelElement>("label").filter(isLabel) as unknown as NodeList;
  }

  get validity(): ValidityState {
    const unset = Object.fromEntries(VALIDITY_FLAGS.split(" ").map((flag) => [flag, false]));
    return { ...unset, ...this.#flags, valid: !Object.values(this.#flags).includes(true) } as ValidityState;
  }

  get willValidate(): boolean {
    return !isDisabled(this.host);
  }

  checkValidity(): boolean {
    const isValid = this.validity.valid || !this.willValidate;
    if (!isValid) this.host.dispatchEvent(new Event("invalid", { cancelable: true }));
    return isValid;
  }

  reportValidity(): boolean {
    return this.checkValidity();
  }

  setFormValue(): void {}

  setValidity(flags: ValidityStateFlags = {}, message = ""): void {
    this.#flags = flags;
    this.validationMessage = message;
  }

  #queryAll<Match extends Element>(selector: string): Match[] {
    return [...(this.host.getRootNode() as ParentNode).querySelectorAll<Match>(selector)];
  }
}

/** `:disabled` covers a disabled fieldset. An emulated DOM may not match it on a custom element. */
export function isDisabled(host: HTMLElement): boolean {
  return host.hasAttribute("disabled") || host.matches(":disabled");
}
