"use client";

import { Check, Hand } from "lucide-react";
import { useEffect, useState } from "react";
import { decideApprovalAction } from "@/app/actions/inbox";
import { useAction } from "@/components/data/use-action";
import { RuleButtons } from "@/components/rules/rule-buttons";
import { repeatMs } from "@/components/shell/ignore-repeats";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Input } from "@/components/ui/input";
import { JsonTree } from "@/components/ui/json-tree";
import { RelativeTime } from "@/components/ui/relative-time";
import { firesHooks } from "@/lib/core/decision/checks";
import { type ApprovalOrigin, approvalStepTool, type PendingApproval } from "@/lib/core/events/pending-approval";
import { OriginLine } from "./origin-line";
import { inboxKey } from "./queries";

interface ApprovalCardProps {
  approval: Pick<PendingApproval, "id" | "tool" | "params" | "reason" | "expiresAt">;
  /** Undefined while it loads. */
  origin: ApprovalOrigin | undefined;
  /** Its place in a list of approvals. */
  index?: number;
}

export function ApprovalCard({ approval: { id, tool, params, reason, expiresAt }, origin, index }: ApprovalCardProps) {
  const [why, setWhy] = useState("");
  const decide = useAction(decideApprovalAction, { invalidates: [inboxKey] });
  const chosen = decide.isPending || decide.isSuccess ? decide.variables.decision : undefined;
  const isDisabled = useHasJustMoved(index) || Boolean(chosen);
  const isStep = tool === approvalStepTool;

  return (
    <section
      data-approval
      aria-label={isStep ? "Approval for a pipeline" : `Approval for ${tool}`}
      className="mt-1 space-y-3 rounded-lg border border-warning/35 bg-warning/5 p-3"
    >
      <div className="flex flex-wrap items-start gap-x-2.5 gap-y-1">
        <Hand className="mt-0.5 text-warning" />
        <div className="wrap-anywhere min-w-0 flex-1 basis-48">
          <h3 className="font-medium">
            {isStep ? (
              "Let this run continue?"
            ) : (
              <>
                Run <span className="font-mono">{tool}</span> with these arguments?
              </>
            )}
          </h3>
          <p className={isStep ? "max-h-80 overflow-y-auto whitespace-pre-wrap" : "whitespace-pre-line text-muted"}>
            {reason}
          </p>
        </div>
        <p className="text-muted text-xs leading-5">
          Expires <RelativeTime date={expiresAt} upcoming />
        </p>
      </div>
      <div className="min-h-5">{origin && <OriginLine origin={origin} />}</div>
      {!isStep && (
        <JsonTree value={params} className="max-h-80 overflow-y-auto rounded-md border bg-raised px-2.5 py-2" />
      )}
      <ClientForm
        className="flex flex-wrap justify-end gap-2"
        onSubmit={() => decide.mutate({ id, decision: "deny", reason: why.trim() || undefined })}
      >
        <Input
          aria-label="Reason for denying"
          placeholder={isStep ? "If you deny it, say why" : "If you deny it, tell the model why"}
          maxLength={2000}
          className="basis-full sm:flex-1"
          value={why}
          onChange={({ target }) => setWhy(target.value)}
        />
        <Button type="submit" disabled={isDisabled} loading={chosen === "deny"}>
          Deny
        </Button>
        <Button
          variant="primary"
          disabled={isDisabled}
          loading={chosen === "approve"}
          onClick={() => decide.mutate({ id, decision: "approve" })}
        >
          <Check /> Approve
        </Button>
      </ClientForm>
      {!isStep && origin?.appId && firesHooks(origin) && (
        <RuleButtons entry={origin.entry} effects={["allow", "block"]} className="border-warning/25 border-t pt-2" />
      )}
    </section>
  );
}

/**
 * True for a moment after the card moves in its list, as when the one above expires or is answered in another tab. Its
 * buttons are disabled then, so that a click meant for the other card can't answer this one.
 */
function useHasJustMoved(index: number | undefined): boolean {
  const [settledIndex, settle] = useState(index);
  useEffect(() => {
    const timer = setTimeout(() => settle(index), repeatMs);
    return () => clearTimeout(timer);
  }, [index]);
  return index !== settledIndex;
}
