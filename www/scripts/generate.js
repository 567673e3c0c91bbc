// A worker that generates a million products from a fixed seed. About one row in a thousand is invalid.

const ROW_COUNT = 1_000_000;
const CHUNK_ROW_COUNT = 20_000;
const FINISHES = ["Oak", "Walnut", "Brass", "Linen", "Slate", "Copper", "Birch", "Marble"];
const PRODUCT_TYPES = [
  ["Reading Lamp", "Lighting"],
  ["Pendant Light", "Lighting"],
  ["Side Table", "Furniture"],
  ["Wall Shelf", "Furniture"],
  ["Bar Stool", "Furniture"],
  ["Serving Bowl", "Kitchen"],
  ["Bread Bin", "Kitchen"],
  ["Picture Frame", "Decor"],
];
const NOTES = ["", "Ships flat", '"Small, bright and easy to clean"', "Hand finished", "Last of the line"];
const INVALID_CELLS = [
  [2, "Lightning"],
  [3, "on request"],
  [4, "-1"],
  [5, "2026-02-30"],
];

let state = 2026;
/** Park and Miller's generator. */
function nextRandom() {
  state = (state * 48271) % 2147483647;
  return state / 2147483647;
}
const pickRandom = (items) => items[Math.floor(nextRandom() * items.length)];
const days = Array.from({ length: 365 }, (_, day) =>
  new Date(Date.UTC(2026, 0, day + 1)).toISOString().slice(0, 10),
);

function generateRow(rowIndex) {
  const [productType, category] = pickRandom(PRODUCT_TYPES);
  const price = (5 + 400 * nextRandom() * nextRandom()).toFixed(2);
  const stock = Math.floor(120 * (nextRandom() + nextRandom()));
  const cells = [
    `P${1_000_000 + rowIndex}`,
    `${pickRandom(FINISHES)} ${productType}`,
    category,
    price,
    stock,
    pickRandom(days),
    pickRandom(NOTES),
  ];
  if (nextRandom() < 0.001) {
    const [columnIndex, text] = pickRandom(INVALID_CELLS);
    cells[columnIndex] = text;
  }
  return `${cells.join(",")}\n`;
}

const chunks = ["SKU,Name,Category,Price,Stock,Added,Notes\n"];
for (let start = 0; start < ROW_COUNT; start += CHUNK_ROW_COUNT) {
  chunks.push(
    new Blob([Array.from({ length: CHUNK_ROW_COUNT }, (_, row) => generateRow(start + row)).join("")]),
  );
}
postMessage(new File(chunks, "a-million-products.csv"));
