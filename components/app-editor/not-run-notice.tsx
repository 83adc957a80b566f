import { useErrorLine } from "@/components/editor/use-editor";
import { Notice } from "@/components/ui/notice";

/** Replaces a panel's results while the text is invalid, since they would be about an earlier text. */
export function NotRunNotice({ toDo }: { toDo: string }) {
  return <Notice tone="warning">{`The text has an error on line ${useErrorLine()}. Fix it to ${toDo}.`}</Notice>;
}
