import { flushSync } from "react-dom";
import { toast } from "sonner";
import { Message } from "@/components/ui/code";
import { asText } from "@/lib/core/json";
import { excerpt } from "@/lib/core/text";
import { type EditorStore, unappliedValuesOf } from "./editor-state";

// In its usual corner, the toast would cover the field that it is about.
const place = { id: "unfinished field", position: "bottom-center" } as const;

/**
 * Call this before the text is saved or run. It writes the forms' pending fields to the text, and returns whether the
 * text then has every value that they show. If not, a toast that starts with `refusal` says what is missing.
 */
export function finishFields(store: EditorStore, refusal: string): boolean {
  for (const field of store.getState().pendingFields) flushSync(field.finish);

  const state = store.getState();
  const [pending] = state.pendingFields;
  const [unapplied] = unappliedValuesOf(state);
  if (pending) {
    const description = <Message text={pending.problem} />;
    const action = { label: "Discard it", onClick: pending.discard };
    toast.error(`${refusal}: a field's text isn't in the file`, { ...place, description, action });
  } else if (unapplied) {
    const value = excerpt(asText(unapplied.value ?? ""), 60);
    const description = <Message text={unapplied.problems[0]?.message ?? ""} />;
    const discard = () =>
      state.setUnapplied(store.getState().unapplied.filter(({ path }) => String(path) !== String(unapplied.path)));
    const title =
      typeof unapplied.value === "object" || !value ? "a field is unfinished" : `“${value}” isn't in the file`;
    toast.error(`${refusal}: ${title}`, { ...place, description, action: { label: "Discard it", onClick: discard } });
    state.select(unapplied.path);
  } else toast.dismiss(place.id);
  return !pending && !unapplied;
}
