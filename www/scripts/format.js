export function formatNumber(value, fractionDigits = 0) {
  return value.toLocaleString("en", { maximumFractionDigits: fractionDigits });
}

export function formatCount(count, noun) {
  return `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;
}

export function formatList(items) {
  return new Intl.ListFormat("en").format(items);
}

/** JSON with one field per line. */
export function formatSchema({ fields, ...properties }) {
  const formatInline = (value) => JSON.stringify(value, null, 1).replace(/\n\s*/g, " ");
  const members = [
    `"fields": [\n${fields.map((field) => `    ${formatInline(field)}`).join(",\n")}\n  ]`,
    ...Object.entries(properties).map(([key, value]) => `${JSON.stringify(key)}: ${formatInline(value)}`),
  ];
  return `{\n  ${members.join(",\n  ")}\n}\n`;
}
