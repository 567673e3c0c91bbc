// Time zones come from the runtime's Intl data, so they are tested through the built package.

import assert from "node:assert/strict";
import { test } from "node:test";
import { convert, validate } from "csv-preflight";

const schemaIn = (timeZone) => ({ fields: [{ name: "at", type: "datetime", timeZone }] });

/** For each cell, its value or the code of its issue. */
async function convertInZone(timeZone, cells) {
  const options = { schema: schemaIn(timeZone), format: "json", onInvalid: "skip" };
  const { blob, report } = await convert(`at\n${cells.join("\n")}\n`, options);
  const values = JSON.parse(await blob.text()).values();
  const codes = new Map(report.issues.map(({ line, code }) => [line, code]));
  return cells.map((_, index) => codes.get(index + 2) ?? values.next().value.at);
}

const CASES = [
  ["America/New_York", "2024-03-10 01:59:59", "2024-03-10T06:59:59Z"],
  ["America/New_York", "2024-03-10 02:00:00", "skipped-local-time"],
  ["America/New_York", "2024-03-10 03:00:00", "2024-03-10T07:00:00Z"],
  ["America/New_York", "2024-11-03 00:59:59.9", "2024-11-03T04:59:59.9Z"],
  ["America/New_York", "2024-11-03 01:00:00", "repeated-local-time"],
  ["America/New_York", "2024-11-03 01:30:00-05:00", "2024-11-03T06:30:00Z"],
  ["America/New_York", "2024-11-03 02:00:00", "2024-11-03T07:00:00Z"],
  ["America/New_York", "2024-07-01T12:00:00Z", "2024-07-01T12:00:00Z"],
  ["Europe/Berlin", "31.12.2026 24:00", "2026-12-31T23:00:00Z"],
  ["Europe/Berlin", "2026-07-01", "2026-06-30T22:00:00Z"],
  ["Australia/Lord_Howe", "2024-10-06 02:15", "skipped-local-time"],
  ["Australia/Lord_Howe", "2024-10-06 02:30", "2024-10-05T15:30:00Z"],
  ["Pacific/Apia", "2011-12-30 12:00", "skipped-local-time"],
  ["Asia/Kathmandu", "2026-01-01T00:00:00", "2025-12-31T18:15:00Z"],
  ["Africa/Monrovia", "1960-01-01 00:00", "1960-01-01T00:44:30Z"],
  ["Asia/Tokyo", "0001-01-01 00:00", "0001-01-01T00:00:01+09:19"],
  ["UTC", "2026-01-01T00:00:00", "2026-01-01T00:00:00Z"],
];

for (const [zone, cell, expected] of CASES) {
  test(`${cell} in ${zone}`, async () => assert.deepEqual(await convertInZone(zone, [cell]), [expected]));
}

test("every hour of a year returns to its instant, but for the one that occurs twice", async () => {
  // Morocco changes its clocks twice in five weeks, and Boa Vista did so in one.
  for (const [timeZone, year] of [
    ["Africa/Casablanca", 2024],
    ["America/Boa_Vista", 2000],
  ]) {
    const clock = new Intl.DateTimeFormat("sv", { timeZone, dateStyle: "short", timeStyle: "medium" });
    const instants = Array.from({ length: 24 * 300 }, (_, hour) => new Date(Date.UTC(year, 2, 1, hour)));
    const cells = instants.map((instant) => clock.format(instant));
    const expected = cells.map((cell, at) =>
      cell === cells[at - 1] || cell === cells[at + 1]
        ? "repeated-local-time"
        : instants[at].toISOString().replace(".000", ""),
    );
    assert.equal(expected.filter((value) => value === "repeated-local-time").length, 2);
    assert.deepEqual(await convertInZone(timeZone, cells), expected);
  }
});

test("an issue names the zone, and an unknown zone is an error", async () => {
  const { issues } = await validate("at\n2024-03-31 02:30\n", { schema: schemaIn("Europe/Berlin") });
  assert.match(issues[0].message, /^Line 2 has "2024-03-31 02:30" in column "at", .* in Europe\/Berlin/);
  await assert.rejects(validate("at\n2024-03-31 02:30\n", { schema: schemaIn("Europe/Berln") }), {
    code: "schema",
    message: /"Europe\/Berln" is no time zone/,
  });
});
