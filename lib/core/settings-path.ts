/** The Settings page on which a user can fix the failure with this message. A credential that it names is prefilled. */
export function settingsPathFor(message: string): string {
  if (/default model/i.test(message)) return "/settings/model";
  const [, name, scope] = /credential named "?([\w.-]+)"?(?: with the scope (\w+))?/.exec(message) ?? [];
  if (!name) return "/settings/credentials";
  return `/settings/credentials?${new URLSearchParams({ name, ...(scope && { scope }) })}`;
}
