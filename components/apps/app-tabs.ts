/** The pages under `/apps/{appId}`. */
export const appTabs = [
  { path: "", label: "Editor", adminOnly: true },
  { path: "/suggestions", label: "Suggestions", adminOnly: true },
  { path: "/channels", label: "Channels", adminOnly: true },
  { path: "/knowledge", label: "Knowledge", adminOnly: true },
  { path: "/connect", label: "Connect" },
];
