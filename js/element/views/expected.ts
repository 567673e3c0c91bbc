/** The empty state's table of expected columns, and the template download. */

import { html, nothing } from "lit";
import { createTemplate, type Field, type SpreadsheetFormat } from "../../index.ts";
import { download } from "../../shared/download.ts";
import { writeTemplate } from "../output/template.ts";
import { getExampleValue, getFieldKind, mayBeEmpty } from "../schema/fields.ts";
import type { TextKey } from "../texts/translator.ts";
import type { Context } from "./context.ts";
import { renderButton } from "./parts.ts";

/** Limits the table's width. The template has all fields. */
const MAX_FIELDS = 100;

export function renderExpectedColumns({ schema, translator, showError }: Context) {
  if (!schema) return nothing;
  const inputFields = schema.fields.filter(({ derive }) => !derive);
  const fields = inputFields.slice(0, MAX_FIELDS);
  const describe = (field: Field) =>
    translator.getLabel("types", getFieldKind(field)) +
    (mayBeEmpty(schema, field) ? "" : ` · ${translator.translate("required")}`);
  const renderTemplateButton = (label: TextKey, format: SpreadsheetFormat) => {
    const save = () =>
      (format === "csv" ? writeTemplate(schema) : createTemplate(schema, { format })).then(
        (blob) => download(blob, `${translator.translate("templateName")}.${format}`),
        showError,
      );
    return renderButton(translator.translate(label), save, { kind: "link", renderIcon: "download" });
  };
  return html`
    <section class="expected" part="expected">
      <div class="bar">
        <p class="heading" id="expected">${translator.translate("expected", { count: inputFields.length })}</p>
        <div class="links">
          ${renderTemplateButton("template", "csv")} ${renderTemplateButton("workbookTemplate", "xlsx")}
        </div>
      </div>
      <div class="sheet" role="group" tabindex="0" aria-labelledby="expected">
        <table>
          <thead>
            <tr>
              ${fields.map(
                (field) => html`
                  <th scope="col" title=${field.description ?? nothing}>
                    ${field.title ?? field.name}
                    <small> ${describe(field)} </small>
                  </th>
                `,
              )}
            </tr>
          </thead>
          <tbody>
            <tr>
              ${fields.map((field) => html`<td>${getExampleValue(field) || "…"}</td>`)}
            </tr>
          </tbody>
        </table>
      </div>
    </section>
  `;
}
