// Time zones, from the runtime's own `Intl` data.

/** Some runtimes also take offsets, and abbreviations such as CST and IST that have several meanings. */
const IANA_NAME = /^(?:[a-z][\w/+-]{3,}|GB|NZ|UTC|UCT|GMT|[CEMW]ET|[EHM]ST|PRC|RO[CK])$/i;
const OFFSET = /GMT(?:([+\u2212-])(\d+)(?::(\d+))?(?::(\d+))?)?$/;
/** The range of `Date`, in seconds from the epoch. */
const MAX_UNIX_SECONDS = 8.64e12;

const formats = new Map<string, Intl.DateTimeFormat>();

function getFormatter(zone: string) {
  const key = zone.toLowerCase();
  if (!formats.has(key) && IANA_NAME.test(zone)) {
    try {
      formats.set(key, new Intl.DateTimeFormat("en-US", { timeZone: zone, timeZoneName: "longOffset" }));
    } catch (error) {
      if (!(error instanceof RangeError)) throw error;
    }
  }
  return formats.get(key);
}

/** Seconds east of UTC at an instant; `undefined` if the zone is unknown. */
export function zoneOffset(zone: string, unixSeconds: number): number | undefined {
  const instant = Math.max(-MAX_UNIX_SECONDS, Math.min(MAX_UNIX_SECONDS, unixSeconds)) * 1000;
  const parts = getFormatter(zone)?.format(instant).match(OFFSET);
  if (!parts) return undefined;
  const [, sign = "+", hours = 0, minutes = 0, seconds = 0] = parts;
  return (sign === "+" ? 1 : -1) * (Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds));
}
