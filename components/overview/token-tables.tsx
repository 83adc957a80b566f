"use client";

import { useState } from "react";
import { useTokenUsage } from "@/components/audit/queries";
import { Loaded } from "@/components/data/loaded";
import { Button } from "@/components/ui/button";
import type { Period } from "@/lib/core/audit/filter";
import type { TokenTotal } from "@/lib/core/audit/token-usage";

const pageSize = 5;

export function TokenTables({ last }: { last: Period }) {
  return (
    <Loaded query={useTokenUsage(last)}>
      {({ apps, users, models }) =>
        apps.length === 0 ? (
          <p className="card px-4 py-4 text-muted text-sm">No tokens have been used in this period.</p>
        ) : (
          <div className="space-y-2">
            <div className="grid items-start gap-3 xl:grid-cols-3">
              <TokenTable heading="App" totals={apps} />
              <TokenTable heading="User" totals={users} />
              <TokenTable heading="Model" totals={models} />
            </div>
            {models.some(({ estimated }) => estimated > 0) && (
              <p className="text-muted text-xs">
                ≈ Includes an estimate for requests that the provider reported no count for.
              </p>
            )}
          </div>
        )
      }
    </Loaded>
  );
}

function TokenTable({ heading, totals }: { heading: string; totals: TokenTotal[] }) {
  const [shown, setShown] = useState(pageSize);
  return (
    <div className="card divide-y text-xs">
      <table
        aria-label={`Tokens by ${heading.toLowerCase()}`}
        className="w-full tabular-nums [&_:is(th,td):first-child]:pl-4 [&_:is(th,td)]:py-2 [&_:is(th,td)]:pr-4"
      >
        <thead className="text-right text-muted [&_th]:font-normal">
          <tr>
            <th className="w-full text-left">{heading}</th>
            <th>Input</th>
            <th>Output</th>
          </tr>
        </thead>
        <tbody>
          {totals.slice(0, shown).map(({ name, input, output, estimated }) => (
            <tr key={name} className="border-t text-right">
              <td title={name} className="max-w-0 truncate text-left font-mono">
                {name}
              </td>
              <Count tokens={input} isRough={estimated > 0} />
              <Count tokens={output} isRough={estimated > 0} />
            </tr>
          ))}
        </tbody>
      </table>
      {totals.length > shown && (
        <Button size="sm" variant="ghost" className="w-full rounded-t-none" onClick={() => setShown(shown * 4)}>
          Show more
        </Button>
      )}
    </div>
  );
}

function Count({ tokens, isRough }: { tokens: number; isRough: boolean }) {
  return (
    <td className="whitespace-nowrap">
      {isRough && <span className="mr-0.5 text-muted">≈</span>}
      {tokens.toLocaleString("en")}
    </td>
  );
}
