/** Column widths and horizontal virtualisation. */

import type { Report } from "../../index.ts";
import type { ReviewedRow } from "../../review/index.ts";
import { createRange, type Scroller } from "./scroller.ts";

/** In pixels. Widths are estimated, since measuring text would take a layout for each cell. */
const GUTTER = { min: 64, padding: 36, digit: 8 };
const CELL = { min: 72, max: 260, padding: 28, character: 7.5 };
const MARGIN_PIXELS = 200;

export interface VisibleColumn {
  index: number;
  name: string;
  isNumeric: boolean;
  isDerived: boolean;
  style: string;
}

/** Returns each column's start offset, followed by the last one's end. The gutter comes before them. */
export function computeColumnEdges({ columns, counts, schema }: Report, rows: ReviewedRow[]): number[] {
  const titles = new Map(schema.fields.map((field) => [field.name, field.title]));
  const digits = String(counts.records + counts.skipped + 1).length;
  let edge = Math.max(GUTTER.min, GUTTER.padding + GUTTER.digit * digits);
  const edges = [edge];
  for (const [index, { name }] of columns.entries()) {
    const lengths = rows.map((row) => row.cells?.[index]?.length ?? 0);
    const longest = Math.max((titles.get(name) ?? name).length + 1, ...lengths);
    edge += Math.min(CELL.max, Math.max(CELL.min, CELL.padding + CELL.character * longest));
    edges.push(Math.round(edge));
  }
  return edges;
}

export function getVisibleColumns(report: Report, edges: number[], scroller: Scroller): VisibleColumn[] {
  const first = Math.max(0, edges.findIndex((edge) => edge > scroller.left - MARGIN_PIXELS) - 1);
  const after = edges.findIndex((edge) => edge > scroller.left + scroller.width + MARGIN_PIXELS);
  return createRange(first, after < 0 ? edges.length - 1 : after).map((index) => {
    const name = report.columns[index]?.name ?? "";
    const { type, derive } = report.schema.fields.find((field) => field.name === name) ?? {};
    const [gutter = 0, start = 0, end = 0] = [edges[0], edges[index], edges[index + 1]];
    const indent = index === first ? start - gutter : 0;
    const style = `width:${end - start}px;flex-grow:${end - start};margin-inline-start:${indent}px`;
    return { index, name, isNumeric: type === "number" || type === "integer", isDerived: !!derive, style };
  });
}
