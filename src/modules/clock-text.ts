/** The controller's local time, as Python prints a `datetime`. */
export function momentText(epochMillis: number): string {
  const local = new Date(epochMillis - new Date(epochMillis).getTimezoneOffset() * 60_000);
  return `${local.toISOString().slice(0, 19).replace('T', ' ')}.${microseconds(epochMillis)}`;
}

/** As Python prints a `timedelta`. */
export function durationText(millis: number): string {
  const minutesAndSeconds = new Date(millis).toISOString().slice(14, 19);
  return `${Math.floor(millis / 3_600_000)}:${minutesAndSeconds}.${microseconds(millis)}`;
}

function microseconds(millis: number): string {
  return String(Math.floor((millis % 1000) * 1000)).padStart(6, '0');
}
