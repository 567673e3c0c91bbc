// Seeded cell generators. Each takes `random`, where `random(n)` is an integer below n.

/** Marsaglia's xorshift on 32 bits. */
export function createRandom(seed = 0x2545f491) {
  let state = seed;
  return (bound) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return Math.floor(((state >>> 0) / 2 ** 32) * bound);
  };
}

export const padNumber = (number, digits = 2) => `${number}`.padStart(digits, "0");

export const oneOf = (choices) => (random) => choices[random(choices.length)];

export const withProbability = (percent, generateCell) => (random) =>
  random(100) < percent ? generateCell(random) : "";

export function repeatJoined(minCount, maxCount, generateCell, separator = " ") {
  return (random) => {
    let text = generateCell(random);
    for (let remaining = minCount + random(maxCount - minCount + 1); remaining > 1; remaining--)
      text += separator + generateCell(random);
    return text;
  };
}

export const quoted = (generateCell) => (random) => `"${generateCell(random).replaceAll('"', '""')}"`;

export const integer = (bound) => (random) => `${random(bound)}`;

export const decimal = (bound, fractionDigits) => (random) =>
  `${random(bound)}.${padNumber(random(10 ** fractionDigits), fractionDigits)}`;

export function germanDecimal(random) {
  const integerPart = random(4) ? random(1000) : `${1 + random(99)}.${padNumber(random(1000), 3)}`;
  return `${integerPart},${padNumber(random(100))}`;
}

const year = (random) => 2000 + random(27);
const month = (random) => padNumber(1 + random(12));
const day = (random) => padNumber(1 + random(28));

export const yearMonth = (random) => `${year(random)}-${month(random)}`;
export const isoDate = (random) => `${yearMonth(random)}-${day(random)}`;
export const dayFirstDate = (random) => `${day(random)}.${month(random)}.${year(random)}`;
/** Clocks change at night, so each of these times exists, once, in any zone. */
export const daytime = (random) =>
  `${padNumber(6 + random(16))}:${padNumber(random(60))}:${padNumber(random(60))}`;
export const localDatetime = (random) => `${isoDate(random)}T${daytime(random)}`;

const letter = oneOf("ABCDEFGHJKLMNPRSTUVWXYZ");
export const code = (random) => `${letter(random)}${letter(random)}-${padNumber(random(1e6), 6)}`;

const oneOfWords = (text) => oneOf(text.split(" "));

export const word = oneOfWords(
  "oak lamp shelf linen small bright walnut reading table with and for easy clean steel frame cotton " +
    "folding chair garden kitchen glass round narrow drawer cushion light the natural finish",
);
export const germanWord = oneOfWords(
  "Rechnung Miete für März Überweisung Gebühr Büro Straße Lieferung und Größe Zubehör Wartung Köln " +
    "Gutschrift Auftrag vom Kunde Möbel Versand Rabatt Anzahlung 5€ – Peter’s",
);
export const foreignWord = oneOfWords("café naïve Zoë größer señor œuvre — “fine” Łódź привет 東京 👍");
export const cjkWord = oneOfWords(
  "東京 大阪 注文 商品 配送 お客様 ありがとう ございます 確認 北京 上海 订单 质量 很好 发货 서울 주문 배송 감사합니다 、 。",
);

export const email = (random) => `${word(random)}.${word(random)}${random(100)}@example.com`;
