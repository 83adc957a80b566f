import { ChevronRight } from "lucide-react";
import { Fragment } from "react";
import { Link } from "@/components/ui/link";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";
import { starters } from "@/lib/core/spec/pipeline-graph/starters";
import { StepIcon } from "./step-icons";

export function StarterCards() {
  return (
    <div className="@container w-full">
      <ul aria-label="Starters" className="grid @2xl:grid-cols-3 gap-3 text-left">
        {starters.map(({ name, title, description, text }) => (
          <li key={name} className="flex">
            <Link
              href={`/pipelines/new?starter=${name}`}
              className="card flex-1 p-3.5 shadow-xs transition-colors hover:border-line-strong hover:bg-hover/60"
            >
              <Outline text={text} />
              <span className="mt-2.5 block font-medium">{title}</span>
              <span className="block text-muted text-xs">{description}</span>
            </Link>
          </li>
        ))}
      </ul>
    </div>
  );
}

function Outline({ text }: { text: string }) {
  return (
    <span aria-hidden className="flex items-center gap-1">
      {readUnchecked(text)?.steps.map((step, index) => (
        <Fragment key={step.id}>
          {index > 0 && <ChevronRight className="size-3! text-muted" />}
          <StepIcon step={step} />
        </Fragment>
      ))}
    </span>
  );
}
