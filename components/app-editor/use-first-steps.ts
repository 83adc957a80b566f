import { useSearchParams } from "next/navigation";
import { useEffect } from "react";
import { toast } from "sonner";
import { stepWords, useGuide } from "@/components/overview/use-guide";
import { editorSteps, firstSteps } from "@/lib/core/first-steps";
import { hookAt } from "@/lib/core/forms/selected";
import { useAppEditor } from "./use-app-editor";

/**
 * Marks the Overview's first steps as done when the user does them in the editor. A user who came from that list is
 * shown the next step in a toast.
 */
export function useFirstSteps(): void {
  const { guide, note } = useGuide();
  const taken = useAppEditor(({ app, selection, valid, text, base, backtest }) => {
    const isTaken = {
      open: selection && hookAt(app, selection),
      change: valid && text !== base.text,
      backtest: backtest && text !== base.text,
    };
    return guide && editorSteps.find((step) => isTaken[step] && !guide.done.includes(step));
  });
  useEffect(() => void (taken && note(taken)), [taken, note]);

  const isFromChecklist = useSearchParams().has("guide");
  const next = isFromChecklist && guide && !taken && firstSteps.find((step) => !guide.done.includes(step));
  useEffect(() => {
    if (!next) return;
    const { title, detail } = stepWords[next];
    const description = next === "model" ? "Save your change if you like it, then continue from the Overview." : detail;
    // As narrow as the sidebar that it covers, so that it hides nothing of the editor.
    const place = { position: "bottom-left", className: "-ml-4 mb-8 w-48! p-3!" } as const;
    const id = toast(`Next: ${title}`, { description, duration: Number.POSITIVE_INFINITY, ...place });
    return () => void toast.dismiss(id);
  }, [next]);
}
