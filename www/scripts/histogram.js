// Maps a column's values to exact integer coordinates, and bins them. No double and no local time zone is
// involved, so large integers and long decimals stay distinct and dates do not shift.

import { bin, least, range, sort } from "d3-array";

const MAX_BIN_COUNT = 20;
const MIN_BIN_COUNT = 10;
/** Values with a larger exponent are not plotted, because their coordinates would have that many digits. */
const MAX_EXPONENT = 400;
const MILLISECONDS_PER_DAY = 86_400_000;

function toDecimalCoordinates(texts) {
  const decimals = texts.map((text) => {
    const [, whole, fraction = "", power = 0] = text.match(/^([+-]?\d*)(?:\.(\d*))?(?:e([+-]?\d+))?$/i) ?? [];
    const exponent = power - fraction.length;
    // NaN and INF do not match.
    if (whole === undefined || Math.abs(exponent) > MAX_EXPONENT) return undefined;
    return { digits: BigInt(whole + fraction), exponent };
  });
  const minExponent = least(decimals.filter(Boolean), ({ exponent }) => exponent)?.exponent;
  return decimals.map((decimal) => decimal && decimal.digits * 10n ** BigInt(decimal.exponent - minExponent));
}

/** `Date.parse` would read a date-time without an offset in the device's zone. */
function parseUtc(text) {
  return Date.parse(/T[\d:.]+$/.test(text) ? `${text}Z` : text);
}

function toDateCoordinates(texts) {
  const dates = texts.map((text) => new Date(parseUtc(text)));
  const getMonthIndex = (date) => date.getUTCFullYear() * 12 + date.getUTCMonth();
  const getOffsetInMonth = (date) => date.getUTCDate() * MILLISECONDS_PER_DAY + getTimeOfDay(date);
  const getTimeOfDay = (date) => date - new Date(date).setUTCHours(0, 0, 0, 0);
  const isMonthEnd = (date) => new Date(Number(date) + MILLISECONDS_PER_DAY).getUTCDate() === 1;
  // Months differ in length, so a monthly series is evenly spaced only in months.
  const isMonthly =
    new Set(dates.map(getOffsetInMonth)).size === 1 ||
    (dates.every(isMonthEnd) && new Set(dates.map(getTimeOfDay)).size === 1);
  return dates
    .map(isMonthly ? getMonthIndex : Number)
    .map((value) => (Number.isNaN(value) ? undefined : BigInt(value)));
}

const COORDINATE_MAPPERS = {
  integer: toDecimalCoordinates,
  number: toDecimalCoordinates,
  year: toDecimalCoordinates,
  date: toDateCoordinates,
  datetime: toDateCoordinates,
  yearmonth: toDateCoordinates,
  time: (texts) => toDateCoordinates(texts.map((text) => `1970-01-01T${text}`)),
};

export const isOrderedType = (type) => Object.hasOwn(COORDINATE_MAPPERS, type);

function getGreatestCommonDivisor(first, second) {
  while (second !== 0n) [first, second] = [second, first % second];
  return first;
}

/** The width, in grid points, that leaves the last bin closest to full. Ties go to the narrower width. */
function chooseBinWidth(pointCount) {
  if (pointCount <= MAX_BIN_COUNT) return 1n;
  const widths = range(MAX_BIN_COUNT, MIN_BIN_COUNT - 1, -1).map(
    (binCount) => (pointCount - 1n) / BigInt(binCount) + 1n,
  );
  // In hundredths of a bin, so that a negligible shortfall does not cost bins.
  return least(widths, (width) => Number((100n * ((width - (pointCount % width)) % width)) / width));
}

/**
 * Returns `{ count, min, max }` for each bin, where `min` and `max` are members of `texts`.
 *
 * The values lie on a grid whose step is the greatest common divisor of their differences. Each bin spans the
 * same number of grid points, so evenly spaced values (even integers, weeks) give bins of equal height.
 */
export function computeBins(type, texts) {
  const coordinates = COORDINATE_MAPPERS[type](texts);
  const points = sort(
    texts.map((text, index) => ({ text, x: coordinates[index] })).filter(({ x }) => x !== undefined),
    ({ x }) => x,
  );
  if (points.length === 0) return [];
  const origin = points[0].x;
  const step = points.reduce((divisor, { x }) => getGreatestCommonDivisor(x - origin, divisor), 0n) || 1n;
  const binWidth = step * chooseBinWidth((points.at(-1).x - origin) / step + 1n);
  const getBinIndex = ({ x }) => Number((x - origin) / binWidth);
  const binCount = getBinIndex(points.at(-1)) + 1;
  const bins = bin().value(getBinIndex).domain([0, binCount]).thresholds(range(1, binCount))(points);
  return bins.map((members) => ({ count: members.length, min: members[0]?.text, max: members.at(-1)?.text }));
}
