/** Such as "Mon 4 Jan, 08:00", in the browser's zone, so it must not be rendered on the server. */
export function localTime(date: Date | string): string {
  const at = new Date(date);
  const year = at.getFullYear() === new Date().getFullYear() ? undefined : "numeric";
  const day = at.toLocaleDateString("en-GB", { weekday: "short", day: "numeric", month: "short", year });
  return `${day.replace(",", "")}, ${at.toLocaleTimeString("en-GB", { timeStyle: "short" })}`;
}
