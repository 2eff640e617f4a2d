// Times and instants (receipt §3, §10.1), as BigInt microseconds from 1970.
const DAY = String.raw`(\d{4})-?(\d\d)-?(\d\d)`;
const CLOCK = String.raw`(\d\d)(?::?(\d\d)(?::?(\d\d)(?:[.,](?<fraction>\d+))?)?)?`;
const ZONE = String.raw`(?<zone>Z|(?<sign>[+-])(?<hours>\d\d)(?::?(?<minutes>[0-5]\d))?)`;
const TIME = new RegExp(`^${DAY}(?:[Tt ]${CLOCK}${ZONE}?)?$`);

// Undefined for a text that is no time, or a time that does not exist (RCPT-TIME-002).
export function readTime(text) {
  const match = text.match(TIME);
  if (!match) return undefined;
  const [year, month, day, hour, minute, second] = match
    .slice(1, 7)
    .map((part) => Number(part ?? 0));
  const { fraction = "", zone, sign, hours = 0, minutes = 0 } = match.groups;

  // Date.UTC would read the years up to 99 as 19xx.
  const date = new Date(0);
  date.setUTCFullYear(year, month - 1, day);
  const isDay = year >= 1 && date.getUTCMonth() === month - 1 && date.getUTCDate() === day;
  if (!isDay || hour > 23 || minute > 59 || second > 59 || Number(hours) > 23) return undefined;

  const offset = (sign === "-" ? -1 : 1) * (Number(hours) * 60 + Number(minutes));
  date.setUTCHours(hour, minute - offset, second);
  if (date.getUTCFullYear() < 1 || date.getUTCFullYear() > 9999) return undefined;
  const microseconds = BigInt(date.getTime()) * 1000n + BigInt(fraction.slice(0, 6).padEnd(6, "0"));
  return { microseconds, hasZone: zone !== undefined };
}

export function readInstant(text = "") {
  if (/^\d{9,11}$/.test(text)) return BigInt(text) * 1_000_000n;
  const time = readTime(text);
  return time?.hasZone ? time.microseconds : undefined;
}
