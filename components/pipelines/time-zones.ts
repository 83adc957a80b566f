/** Chromium and Safari list these zones under names that the time zone database has since replaced. */
const currentNames: Record<string, string> = {
  "Africa/Asmera": "Africa/Asmara",
  "America/Buenos_Aires": "America/Argentina/Buenos_Aires",
  "America/Catamarca": "America/Argentina/Catamarca",
  "America/Coral_Harbour": "America/Atikokan",
  "America/Cordoba": "America/Argentina/Cordoba",
  "America/Godthab": "America/Nuuk",
  "America/Indianapolis": "America/Indiana/Indianapolis",
  "America/Jujuy": "America/Argentina/Jujuy",
  "America/Louisville": "America/Kentucky/Louisville",
  "America/Mendoza": "America/Argentina/Mendoza",
  "Asia/Calcutta": "Asia/Kolkata",
  "Asia/Katmandu": "Asia/Kathmandu",
  "Asia/Rangoon": "Asia/Yangon",
  "Asia/Saigon": "Asia/Ho_Chi_Minh",
  "Atlantic/Faeroe": "Atlantic/Faroe",
  "Europe/Kiev": "Europe/Kyiv",
  "Pacific/Enderbury": "Pacific/Kanton",
  "Pacific/Ponape": "Pacific/Pohnpei",
  "Pacific/Truk": "Pacific/Chuuk",
};

export const currentZoneName = (zone: string) => currentNames[zone] ?? zone;

export const localZone = () => currentZoneName(Intl.DateTimeFormat().resolvedOptions().timeZone);

/** Every zone under its current name, with the browser's own and UTC first. */
export function timeZones(): { name: string; formerName?: string }[] {
  const names = new Set([localZone(), "UTC", ...Intl.supportedValuesOf("timeZone").map(currentZoneName).sort()]);
  const formerNames = new Map(Object.entries(currentNames).map(([former, current]) => [current, former]));
  return [...names].map((name) => ({ name, formerName: formerNames.get(name) }));
}
