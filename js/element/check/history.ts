/** The undo stack of decisions. */

import type { Decisions } from "./decisions.ts";
import type { CheckResult, Patch } from "./result.ts";

interface Step {
  decisions: Decisions;
  /** The patches of the displayed result before this step, and their count. */
  patches: Patch[] | undefined;
  patchCount: number;
  /** Reverts the step on the rows of a later result. */
  restore: Patch | undefined;
}

export class UndoHistory {
  #steps: Step[] = [];

  get isEmpty(): boolean {
    return this.#steps.length === 0;
  }

  /** `outcome` itself is not retained, since it holds the whole file in Blobs. */
  record(decisions: Decisions, outcome: CheckResult | undefined, restore: Patch | undefined): void {
    const patches = outcome?.patches;
    this.#steps.push({ decisions, patches, patchCount: patches?.length ?? 0, restore });
  }

  /** Reverts the last step on the displayed rows, and returns the decisions before it. */
  undo(outcome: CheckResult | undefined): Decisions | undefined {
    const step = this.#steps.pop();
    if (step?.patches && step.patches === outcome?.patches) step.patches.length = step.patchCount;
    else if (step?.restore) outcome?.patches.push(step.restore);
    return step?.decisions;
  }

  /** Call this after a check, because a patch may retain the result that it was created for. */
  releasePatches(): void {
    for (const step of this.#steps) step.patches = undefined;
  }

  clear(): void {
    this.#steps = [];
  }
}
