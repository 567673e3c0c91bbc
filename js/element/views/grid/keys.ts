/** The grid's key bindings, modelled on a spreadsheet's. */

import { ROW_HEIGHT } from "../../grid/scroller.ts";
import type { FileContext } from "../context.ts";
import { beginEdit, removeRow } from "./draft.ts";

export function onGridKeyDown(context: FileContext, event: KeyboardEvent): void {
  const { gridController } = context;
  const { row, column } = gridController.cursor;
  const page = Math.max(1, Math.floor(gridController.scroller.height / ROW_HEIGHT));
  const isCommand = event.ctrlKey || event.metaKey;
  const forward = getComputedStyle(event.target as Element).direction === "rtl" ? -1 : 1;
  const step = isCommand ? Number.MAX_SAFE_INTEGER : 1;
  const actions: Record<string, () => unknown> = {
    ArrowUp: () => gridController.moveTo(row - step, column),
    ArrowDown: () => gridController.moveTo(row + step, column),
    ArrowLeft: () => gridController.moveTo(row, column - forward * step),
    ArrowRight: () => gridController.moveTo(row, column + forward * step),
    PageUp: () => gridController.moveTo(row - page, column),
    PageDown: () => gridController.moveTo(row + page, column),
    Home: () => gridController.moveTo(isCommand ? 0 : row, 0),
    End: () => gridController.moveTo(isCommand ? Infinity : row, Infinity),
    Enter: () => beginEdit(context),
    F2: () => beginEdit(context),
    F8: () => gridController.nextError(),
    Backspace: () => beginEdit(context, ""),
    Delete: () => (event.shiftKey ? event.repeat || removeRow(context) : beginEdit(context, "")),
  };
  const isTyping = [...event.key].length === 1 && !isCommand;
  const action = isTyping ? () => beginEdit(context, event.key) : actions[event.key];
  if (!action || (event.altKey && !isTyping)) return;
  event.preventDefault();
  action();
}
