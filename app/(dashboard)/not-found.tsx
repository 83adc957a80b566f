import { SearchX } from "lucide-react";
import { LinkButton } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";

export default function NotFound() {
  return (
    <EmptyState
      className="flex-1"
      heading="h1"
      icon={SearchX}
      title="Nothing is here"
      description="It may have been deleted, or the address may be mistyped."
    >
      <LinkButton href="/">Go to Overview</LinkButton>
    </EmptyState>
  );
}
