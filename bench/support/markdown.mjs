// Results as Markdown on standard output, a row at a time.

const UNITS = { GB: 1e9, MB: 1e6, KB: 1e3 };

/** Bytes, from a size such as `30MB`. */
export function parseSize(text) {
  const [, number, unit] = text.toUpperCase().match(/^([\d.]+) ?([KMG]B)$/) ?? [];
  return Math.round(number * UNITS[unit]);
}

export function formatSize(bytes) {
  const [name, unit] = Object.entries(UNITS).find(([, unit]) => bytes >= unit) ?? ["bytes", 1];
  return `${Number((bytes / unit).toPrecision(3))} ${name}`;
}

/** `undefined` means not measured, and NaN means failed. */
export function formatNumber(number, unit = "") {
  if (number === undefined) return "–";
  if (Number.isNaN(number)) return "failed";
  const digits = number < 10 ? 1 : 0;
  return number.toLocaleString("en", { minimumFractionDigits: digits, maximumFractionDigits: digits }) + unit;
}

export const formatRatio = (number) => (Number.isFinite(number) ? `${number.toFixed(2)}x` : "–");

/** MB/s. */
export const computeSpeed = (bytes, milliseconds) =>
  milliseconds === undefined ? undefined : bytes / milliseconds / 1000;

/** Prints a table's header, and returns a function that prints a row. The first `labelCount` columns hold text. */
export function startTable(title, note, headings, labelCount = 1) {
  const printRow = (...cells) => console.log(`| ${cells.join(" | ")} |`);
  console.log(`\n## ${title}\n\n${note}\n`);
  printRow(...headings);
  console.log(`|${headings.map((_, index) => (index < labelCount ? "---" : "--:")).join("|")}|`);
  return printRow;
}
