/** The rows: the filters above the grid, the grid, and the inspector under it. */

import { html, nothing } from "lit";
import type { Cause, RowFilter } from "../../../review/index.ts";
import { hasCause } from "../../../review/rows.ts";
import type { CheckResult } from "../../check/result.ts";
import { type FileContext, getColumnTitle, getProgressFraction } from "../context.ts";
import { renderButton, renderErrorPanel, renderInlineList, renderProgressBar } from "../parts.ts";
import { renderGrid } from "./grid.ts";
import { renderInspector } from "./inspector.ts";

const COLLAPSED_CAUSE_COUNT = 5;
const MAX_CAUSES = 200;

export function renderRowsPanel(context: FileContext, latest: CheckResult) {
  const { gridController, translator, session } = context;
  gridController.setResult(latest);
  if (gridController.hasFailed) return renderErrorPanel(translator.translate("noRoom"));
  if (!gridController.view || !latest.review) return renderListingProgress(context);
  const { outcome, filter } = gridController.view;
  const nextError = async () => {
    await gridController.nextError();
    context.focus("#grid");
  };
  const next = renderButton(translator.translate("nextError"), nextError, {
    id: "next-error",
    kind: "quiet",
    renderIcon: "next",
  });
  // The displayed columns are stale until the check with the new format or matching has ended.
  const isOutdated = (["format", "columns"] as const).some(
    (key) => outcome.decisions[key] !== session.decisions[key],
  );
  return html`
    <section class="rows" part="rows" ?inert=${isOutdated}>
      <div class="bar toolbar">
        ${renderTabs(context, outcome, filter)}
        ${outcome.report.counts.rejected > 0 ? next : nothing}
      </div>
      ${outcome.hasOnlyFindings ? html`<p class="remark muted">${translator.translate("onlyFindings")}</p>` : nothing}
      ${filter === "errors" || typeof filter === "object" ? renderCauses(context, outcome, filter) : nothing}
      ${renderGrid(context, outcome)}${renderInspector(context, outcome)}
    </section>
  `;
}

function renderListingProgress(context: FileContext) {
  const { translator, session } = context;
  const label = translator.translate("listingRows");
  return html`
    <section class="panel stack listing">
      <p class="muted">${renderInlineList([label, translator.formatTimeLeft(session.progress?.secondsLeft)])}</p>
      ${renderProgressBar(label, getProgressFraction(context))}
    </section>
  `;
}

function renderTabs(
  { gridController, translator }: FileContext,
  { report, review, hasOnlyFindings }: CheckResult,
  filter: RowFilter,
) {
  const { records, rejected, repaired } = report.counts;
  const warned = review?.rows("warnings").length ?? 0;
  const current = typeof filter === "object" ? "errors" : filter;
  const renderTab = (name: typeof current, count: number) => html`
    <button
      type="button"
      id="tab-${name}"
      class="tab ${name}"
      part="tab"
      aria-pressed=${name === current}
      ?disabled=${count === 0 || (name === "all" && hasOnlyFindings)}
      @click=${() => gridController.filterBy(name)}
    >
      ${translator.translate(name === "warnings" ? "warningsTab" : name)}
      <span class="count">${translator.formatNumber(count)}</span>
    </button>
  `;
  return html`
    <div class="tabs" role="group" aria-label=${translator.translate("filters")}>
      ${renderTab("all", records)}${renderTab("errors", rejected)}${warned > 0 ? renderTab("warnings", warned) : nothing}${renderTab("repaired", repaired)}
    </div>
  `;
}

function renderCauses(
  { gridController, translator, panels, update }: FileContext,
  outcome: CheckResult,
  filter: RowFilter,
) {
  const all = outcome.review?.causes ?? [];
  // A "1 more" link would take as much space as the cause that it hides.
  const isCollapsible = all.length > COLLAPSED_CAUSE_COUNT + 1;
  const shown = all.slice(0, isCollapsible && !panels.allCauses ? COLLAPSED_CAUSE_COUNT : MAX_CAUSES);
  const toggle = () => {
    panels.allCauses = !panels.allCauses;
    update();
  };
  const renderChip = (cause: Cause) => {
    const isActive = typeof filter === "object" && hasCause(cause, filter);
    return html`
      <button
        type="button"
        class="cause"
        part="cause"
        aria-pressed=${isActive}
        @click=${() => gridController.filterBy(isActive ? "errors" : cause)}
      >
        ${cause.column === null ? nothing : html`<b>${getColumnTitle(outcome, cause.column)}</b>`}
        ${translator.getLabel("causes", cause.code)}
        <span class="count">${translator.formatNumber(cause.count)}</span>
      </button>
    `;
  };
  const more = panels.allCauses
    ? translator.translate("fewer")
    : translator.translate("more", { count: all.length - shown.length });
  return html`
    <div class="causes" role="group" aria-label=${translator.translate("causes")}>
      ${shown.map(renderChip)}${isCollapsible ? renderButton(more, toggle, { kind: "link" }) : nothing}
    </div>
  `;
}
