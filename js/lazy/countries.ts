// The codes and names of countries. The engine matches cells to them.

import text from "../../data/countries.tsv";

export const table: string = text;
