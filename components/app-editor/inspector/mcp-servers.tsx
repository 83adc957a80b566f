"use client";

import { PlugZap } from "lucide-react";
import { testServerAction } from "@/app/actions/mcp-servers";
import { useAppEditor, useAppStore } from "@/components/app-editor/use-app-editor";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { Disclosure } from "@/components/ui/disclosure";
import { Notice } from "@/components/ui/notice";
import { StatusIcon } from "@/components/ui/status-badge";
import type { McpServer } from "@/lib/core/catalog/mcp";
import { serversOf } from "@/lib/core/catalog/mcp-servers";
import type { ListedTool } from "@/lib/core/catalog/mcp-tools";
import { counted } from "@/lib/core/text";

export function McpServers() {
  const app = useAppEditor((state) => state.app);
  // The key includes the server's settings, so that changing them clears the result of its connection test.
  return [...serversOf(app)].map(([id, server]) => (
    <Server key={id + JSON.stringify(server)} id={id} server={server} />
  ));
}

function Server({ id, server: { url, command, args } }: { id: string; server: McpServer }) {
  const store = useAppStore();
  const valid = useAppEditor((state) => state.valid);
  const tools = useAppEditor(({ toolLists }) => (Object.hasOwn(toolLists, id) ? toolLists[id] : undefined));
  const test = useAction(testServerAction, {
    onSuccess: (found) => store.getState().addToolLists({ [id]: found }),
    onError: "inline",
  });
  const address = url ?? [command, ...args].join(" ");

  function run() {
    const { appId, text } = store.getState();
    test.mutate({ appId, yaml: text, serverId: id });
  }

  return (
    <section aria-label={`Connection to ${id}`} className="flex min-w-0 flex-col gap-2 rounded-lg border bg-panel p-3">
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <p className="flex items-center gap-3">
            <span className="truncate font-medium">{id}</span>
            <span role="status" className="flex items-center gap-1 text-success text-xs">
              {test.isSuccess && valid && (
                <>
                  <StatusIcon status="succeeded" className="size-3.5" /> Connected
                </>
              )}
            </span>
          </p>
          <p title={address} className="truncate font-mono text-muted text-xs">
            {address}
          </p>
        </div>
        <Button size="sm" loading={test.isPending} disabled={!valid} onClick={run}>
          <PlugZap /> Test connection
        </Button>
      </div>
      {test.error && <Notice tone="danger">{test.error.message}</Notice>}
      {tools && <Tools tools={tools} isNew={test.isSuccess} />}
      {!tools && !test.error && <p className="text-muted text-xs">Test it to list its tools and use them in hooks.</p>}
    </section>
  );
}

function Tools({ tools, isNew }: { tools: ListedTool[]; isNew: boolean }) {
  if (tools.length === 0) return <p className="text-muted text-xs">It offers no tools.</p>;
  return (
    <div className="*:gap-1.5">
      <Disclosure look="fields" summary={counted(tools.length, "tool")} wanted={isNew}>
        <ul
          aria-label="Tools found"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, and holds nothing else to focus
          tabIndex={0}
          className="max-h-64 divide-y overflow-y-auto rounded-md border bg-page"
        >
          {tools.map(({ name, description }) => (
            <li key={name} className="px-2.5 py-1.5 text-xs">
              <p className="wrap-anywhere font-mono text-tool">{name}</p>
              <p title={description} className="truncate text-muted">
                {description}
              </p>
            </li>
          ))}
        </ul>
      </Disclosure>
    </div>
  );
}
