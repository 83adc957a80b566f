"use client";

import { CircleCheck, RotateCw } from "lucide-react";
import { retryHookAction } from "@/app/actions/audit";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { JsonTree } from "@/components/ui/json-tree";
import { RelativeTime } from "@/components/ui/relative-time";
import { StatusIcon } from "@/components/ui/status-badge";
import { keyOf } from "@/lib/core/audit/entry";
import type { FailedAction } from "@/lib/core/audit/failed-action";
import { excerpt } from "@/lib/core/text";
import { type FilterName, filterNames, goTo, queryOf, useAddress } from "./address";
import { NoMatch } from "./audit-log";
import { CursorPager } from "./cursor-pager";
import { Names } from "./entry-row";
import { streamNameOf } from "./entry-text";
import { FilterBar } from "./filter-bar";
import { auditKey, useFailedActions } from "./queries";

const names: FilterName[] = filterNames.filter((name) => !["kind", "outcome", "counted"].includes(name));

export function FailedActions() {
  const asked = queryOf(useAddress(), [...names, "before"]);
  const query = useFailedActions(asked);
  return (
    <>
      <FilterBar rows={query.data?.actions ?? []} names={names} />
      <Loaded query={query}>
        {({ actions, next }) => (
          <>
            {actions.length === 0 && (asked ? <NoMatch /> : <NoFailure />)}
            <ul aria-label="Failed actions" className="card divide-y empty:hidden">
              {actions.map((action) => (
                <Action key={keyOf(action)} action={action} />
              ))}
            </ul>
            <CursorPager next={next} />
          </>
        )}
      </Loaded>
    </>
  );
}

function NoFailure() {
  return (
    <EmptyState
      className="card"
      icon={CircleCheck}
      title="No hook action has failed"
      description="One that does is listed here with its arguments, and you can run it again."
    />
  );
}

const retryWords = { queued: "Retry asked for", succeeded: "Retry succeeded", failed: "Retry failed" };

function Action({ action }: { action: FailedAction }) {
  const { streamId, seq, at, appId, user, error, params, retries, obstacle } = action;
  const retry = useAction(retryHookAction, { invalidates: [auditKey] });
  const last = retries.at(-1)?.status;
  return (
    <li className="space-y-2 p-3 text-xs">
      <div className="flex flex-wrap items-center gap-x-3 gap-y-1.5">
        <p className="flex min-w-0 items-center gap-2 *:truncate max-sm:flex-1 max-sm:[&>.text-tool]:hidden">
          <StatusIcon status={last === "succeeded" ? "succeeded" : "failed"} className="shrink-0" />
          <Names row={action} />
        </p>
        <p className="wrap-anywhere text-muted max-sm:order-last max-sm:w-full max-sm:pl-6">
          {[streamNameOf(action), appId, user].filter(Boolean).join(" · ")} · <RelativeTime date={at} />
        </p>
        <div className="ml-auto flex gap-1.5">
          <Button size="sm" variant="ghost" id={keyOf(action)} onClick={() => goTo({ entry: keyOf(action) })}>
            Details
          </Button>
          {(!obstacle || last === "queued") && (
            <Button
              size="sm"
              loading={retry.isPending || last === "queued"}
              onClick={() => retry.mutate({ streamId, seq })}
            >
              <RotateCw /> Retry
            </Button>
          )}
        </div>
      </div>
      <div className="space-y-2 pl-6">
        <p className={last === "succeeded" ? "wrap-anywhere text-muted" : "wrap-anywhere text-danger"}>{error}</p>
        {params && (
          <JsonTree value={params} className="max-h-48 overflow-y-auto rounded-md border bg-panel px-2.5 py-1.5" />
        )}
        {retries.map(({ at, status, error }) => (
          <p key={at} className="wrap-anywhere flex gap-1.5 text-muted">
            <StatusIcon status={status} className="mt-px size-3.5!" />
            <span>
              {retryWords[status]} <RelativeTime date={at} />
              {status === "queued" && ". If its chat is in a turn, it runs when that is over."}
              {error && `: ${excerpt(error, 400)}`}
            </span>
          </p>
        ))}
        {obstacle && !last && <p className="text-muted">{obstacle}</p>}
      </div>
    </li>
  );
}
