/** Derives from a session whether its result may be submitted. */

import type { TextKey, Values } from "../texts/translator.ts";
import type { CheckSession } from "./session.ts";
import { findUnmatchedHeader, hasOpenLayout, hasUnmatchedColumns } from "./unmatched.ts";

export interface CheckStatus {
  state: "checking" | "failed" | "asking" | "attention" | "ready";
  /** The key of the status text, which is also the validation message. */
  text: TextKey;
  values?: Values;
}

/** `unconfirmed` is the text for a panel that shows selections which `session` does not have yet. */
export function getCheckStatus(
  session: CheckSession,
  maySkip: boolean,
  unconfirmed: "needsMatching" | "needsValues" | undefined,
): CheckStatus {
  const { outcome } = session;
  if (session.isChecking) return { state: "checking", text: outcome ? "rechecking" : "checking" };
  if (session.hasUncheckedRows) return { state: "failed", text: "uncheckedRows" };
  if (session.error || !outcome) return { state: "failed", text: "failed" };
  if (unconfirmed) return { state: "asking", text: unconfirmed };
  const requireAttention = (text: TextKey, values?: Values): CheckStatus => ({
    state: "attention",
    text,
    values,
  });
  const { records, accepted, rejected } = outcome.report.counts;
  const questions = outcome.report.questions.length;

  if (!outcome.blob) {
    if (hasUnmatchedColumns(outcome) && findUnmatchedHeader(outcome))
      return { state: "asking", text: "needsMatching" };
    if (questions > 0) return { state: "asking", text: "needsAnswers", values: { count: questions } };
    return requireAttention("needsOtherFile");
  }
  // The output follows each open question's first choice, which only the user can confirm.
  if (hasOpenLayout(outcome)) return { state: "asking", text: "needsAnswers", values: { count: questions } };
  if (findUnmatchedHeader(outcome)) return { state: "asking", text: "needsMatching" };
  if (records === 0) return requireAttention("noRows");
  if (rejected === 0) return { state: "ready", text: "ready", values: { count: accepted } };
  if (maySkip && session.hasConsent && accepted > 0) {
    return { state: "ready", text: "readyWithout", values: { count: accepted, rejected } };
  }
  const text = maySkip && accepted > 0 ? "needsFixesOrConsent" : "needsFixes";
  return requireAttention(text, { count: rejected, records });
}
