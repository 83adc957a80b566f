import { CircleHelp } from "lucide-react";
import { Message } from "@/components/ui/code";
import type { CallReading } from "@/lib/core/meaning/describe";

export const readingTitle = "How Sluice read the call";

/** What a call does, as conditions see it, and what they can't see. */
export function CallReadingList({ reading: { does, unknown } }: { reading: CallReading }) {
  return (
    <ul aria-label={readingTitle} className="wrap-anywhere text-muted text-xs/5">
      {does.map((phrase) => (
        <li key={phrase} className="first-letter:uppercase">
          <Message text={phrase} />
        </li>
      ))}
      {unknown.map((phrase) => (
        <li key={phrase} className="flex gap-1.5 text-warning">
          <CircleHelp className="mt-0.75 size-3.5 shrink-0" />
          <span>
            Could not work out <Message text={phrase} />
          </span>
        </li>
      ))}
    </ul>
  );
}
