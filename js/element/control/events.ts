import type { Report } from "../../index.ts";
import type { UploadDetail } from "../output/uploader.ts";

export interface PreflightDetail {
  /** `null` if the check failed. */
  report: Report | null;
  /** The converted file, if it may be submitted. */
  file: File | null;
  /** Why the check failed. */
  error?: unknown;
  /** How long the check took. */
  milliseconds?: number;
}

export interface PickDetail {
  /** The files that the user chose; `null` if the user removed the file. */
  source: readonly File[] | null;
}

/** The element's own events, by type. They bubble, so any ancestor can listen. */
export interface PreflightEvents {
  pick: CustomEvent<PickDetail>;
  preflight: CustomEvent<PreflightDetail>;
  uploaded: CustomEvent<UploadDetail>;
}

export function dispatchPreflightEvent<Type extends keyof PreflightEvents>(
  element: Element,
  type: Type,
  detail: PreflightEvents[Type]["detail"],
): void {
  element.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
}
