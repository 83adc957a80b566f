/** A draft that Sluice wrote, to be opened in the app's editor. */
export interface ProposedDraft {
  appId: string;
  /** What the change does, such as "Block `npm publish`". */
  title: string;
  /** The app's whole text, with the change made. */
  yaml: string;
  /** The text that the change was made to, and the stored version which that text is or grew from. */
  base: { version: number; text: string };
}
