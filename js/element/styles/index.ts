import { unsafeCSS } from "lit";
import control from "./control.css";
import grid from "./grid.css";
import panels from "./panels.css";

export const styles = [control, panels, grid].map((text) => unsafeCSS(text));
