"use client";

import { useState } from "react";
import { auditLink, hookLink } from "@/components/audit/address";
import { useHookActivity } from "@/components/audit/queries";
import { Loaded } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import { formatMs } from "@/components/ui/format-ms";
import { Link } from "@/components/ui/link";
import type { Period } from "@/lib/core/audit/filter";
import type { HookActivity, HookStats } from "@/lib/core/audit/stats";
import { counted } from "@/lib/core/text";

const pageSize = 8;

export function HookTable({ last }: { last: Period }) {
  const [shown, setShown] = useState(pageSize);
  return (
    <Loaded query={useHookActivity(last)}>
      {({ hooks, silent }) => (
        <div className="card divide-y text-xs">
          {hooks.length === 0 ? (
            <p className="px-4 py-4 text-muted text-sm">No hook has fired in this period.</p>
          ) : (
            <table className="w-full table-fixed tabular-nums [&_:is(th,td)]:truncate [&_:is(th,td)]:px-2 [&_:is(th,td)]:py-2 sm:[&_:is(th,td)]:px-4">
              <thead className="text-right text-muted [&_th]:font-normal">
                <tr>
                  <th className="text-left">Hook</th>
                  <th className="text-left max-sm:hidden">App</th>
                  <th className="w-20 sm:w-32">Fires</th>
                  <th className="w-16 sm:w-24">Failures</th>
                  <th className="w-20 sm:w-28">Mean time</th>
                </tr>
              </thead>
              <tbody>
                {hooks.slice(0, shown).map((hook) => (
                  <Row key={`${hook.appId}/${hook.hookId}`} {...hook} last={last} />
                ))}
              </tbody>
            </table>
          )}
          {silent.length > 0 && <Silent hooks={silent} shown={shown} />}
          {Math.max(hooks.length, silent.length) > shown && (
            <Button size="sm" variant="ghost" className="w-full rounded-t-none" onClick={() => setShown(shown * 4)}>
              Show more
            </Button>
          )}
        </div>
      )}
    </Loaded>
  );
}

function Row({ appId, hookId, fires, failures, watched, meanMs, last }: HookStats & { last: Period }) {
  const filter = { app: appId, hook: hookId, last };
  return (
    <tr className="border-t text-right [&_a]:hover:underline">
      <td className="text-left font-mono text-hook">
        <Link href={hookLink(appId, hookId)}>{hookId}</Link>
      </td>
      <td className="text-left font-mono text-muted max-sm:hidden">{appId}</td>
      <td>
        <Link href={auditLink(fires > 0 ? { ...filter, counted: "fires" } : { ...filter, outcome: "watched" })}>
          {fires > 0 ? fires.toLocaleString("en") : `${watched.toLocaleString("en")} watched`}
        </Link>
      </td>
      <td className="text-muted">
        {failures > 0 ? (
          <Link href={`/audit/failed?${new URLSearchParams(filter)}`} className="font-medium text-danger">
            {failures.toLocaleString("en")}
          </Link>
        ) : (
          0
        )}
      </td>
      <td className="text-muted">{fires > 0 && formatMs(meanMs)}</td>
    </tr>
  );
}

function Silent({ hooks, shown }: { hooks: HookActivity["silent"]; shown: number }) {
  return (
    <div className="flex flex-wrap items-center gap-1.5 px-2 py-2.5 sm:px-4">
      <p className="mr-1 text-muted">{counted(hooks.length, "hook")} never fired in this period:</p>
      {hooks.slice(0, shown).map(({ appId, hookId }) => (
        <Link
          key={`${appId}/${hookId}`}
          href={hookLink(appId, hookId)}
          className="max-w-full truncate rounded border border-line-strong border-dashed px-1.5 py-0.5 font-mono hover:bg-hover"
        >
          <span className="text-muted">{appId}/</span>
          {hookId}
        </Link>
      ))}
    </div>
  );
}
