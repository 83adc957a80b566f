"use client";

import { ChevronRight, TriangleAlert } from "lucide-react";
import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { useForm } from "@/components/forms/form-context";
import { ItemActions } from "@/components/forms/item-actions";
import { NodeIcon } from "@/components/ui/node-kind";
import { isObject, type Json, type Path, valueAt } from "@/lib/core/json";
import { describeVariants } from "@/lib/core/spec/describe";
import { actionSchema } from "@/lib/core/spec/hooks/actions";
import { startsWith } from "@/lib/core/spec/reader/tree";

const kinds = describeVariants(actionSchema);

function kindOfAction(action: Json | undefined) {
  return kinds.find(({ name }) => name === valueAt(action, ["type"]));
}

export function titleOfAction(action: Json | undefined): string {
  return kindOfAction(action)?.title ?? "Action";
}

/** Actions as rows that open their forms. If they belong to a `chain`, they can also be moved and removed. */
export function StepList({ paths, chain }: { paths: Path[]; chain?: Path }) {
  const form = useForm();
  const select = useAppEditor((state) => state.select);

  const rows = paths.map((path, index) => {
    const action = form.valueAt(path);
    const values = isObject(action) ? (kindOfAction(action)?.fields ?? []).map(({ key }) => action[key]) : [];
    const hasProblem = form.problems.some((problem) => startsWith(problem.path, path));
    return (
      <li key={path.join(".")} className="flex items-center">
        <button
          type="button"
          onClick={() => select(path)}
          className="card flex h-9 min-w-0 flex-1 items-center gap-2 px-2.5 text-left transition-colors hover:bg-hover"
        >
          <NodeIcon kind="action" />
          <span className="max-w-2/3 shrink-0 truncate font-medium">{titleOfAction(action)}</span>
          <span className="flex-1 truncate font-mono text-muted text-xs">
            {values.find((value) => typeof value === "string")}
          </span>
          {hasProblem && <TriangleAlert aria-label="Has a problem" className="text-warning" />}
          <ChevronRight className="text-muted" />
        </button>
        {chain && paths.length > 1 && (
          <ItemActions path={[...chain, "actions"]} index={index} count={paths.length} name={`action ${index + 1}`} />
        )}
      </li>
    );
  });
  return <ol className="flex flex-col gap-1.5">{rows}</ol>;
}
