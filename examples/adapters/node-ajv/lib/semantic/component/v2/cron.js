// Schedules (component v2 §4.6).
const RANGES = [
  [0, 59],
  [0, 23],
  [1, 31],
  [1, 12],
  [0, 6],
];
const ELEMENT = /^(?:\*|(\d+)(?:-(\d+))?)(?:\/(\d+))?$/;
const MINUTES_A_DAY = 24 * 60;

// The years 2001 to 2029 hold every way in which days and weekdays fall.
const CALENDAR = [];
for (const date = new Date("2001-01-01"); date.getUTCFullYear() <= 2029;) {
  CALENDAR.push([date.getUTCDate(), date.getUTCMonth() + 1, date.getUTCDay()]);
  date.setUTCDate(date.getUTCDate() + 1);
}

// The values that each field matches, or undefined if one breaks COMP-JOB-002.
export function readCron(text) {
  const fields = text.split(/[ \t]+/);
  const values = fields.map((field, index) =>
    field.split(",").flatMap((element) => valuesOf(element, RANGES[index])),
  );
  if (values.flat().includes(undefined)) return undefined;
  const [minutes, hours, days, months, weekdays] = values.map((list) => new Set(list));
  const isEitherDay = fields[2] !== "*" && fields[4] !== "*";
  return { minutes, hours, days, months, weekdays, isEitherDay };
}

function valuesOf(element, [least, most]) {
  const match = element.match(ELEMENT);
  if (!match) return undefined;
  const [, from, to, by] = match;
  const first = Number(from ?? least);
  const last = Number(to ?? (from && !by ? from : most));
  const step = Number(by ?? 1);
  if (first < least || first > last || last > most || step === 0) return undefined;
  const values = [];
  for (let value = first; value <= last; value += step) values.push(value);
  return values;
}

// Infinity for a schedule that never falls due.
export function periodInSeconds(cron) {
  const days = [];
  for (let index = 0; index < CALENDAR.length; index += 1) {
    if (fallsDue(cron, CALENDAR[index])) days.push(index);
  }
  if (days.length === 0) return Infinity;
  const times = [...cron.hours].flatMap((hour) =>
    [...cron.minutes].map((minute) => hour * 60 + minute),
  );
  times.sort((one, other) => one - other);
  const overnight = shortestGap(days) * MINUTES_A_DAY - times.at(-1) + times[0];
  return 60 * Math.min(shortestGap(times), overnight);
}

function fallsDue({ days, months, weekdays, isEitherDay }, [day, month, weekday]) {
  if (!months.has(month)) return false;
  return isEitherDay
    ? days.has(day) || weekdays.has(weekday)
    : days.has(day) && weekdays.has(weekday);
}

function shortestGap(sorted) {
  return sorted
    .slice(1)
    .reduce((gap, next, index) => Math.min(gap, next - sorted[index]), Infinity);
}
