"use client";

import { Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { deleteAppAction } from "@/app/actions/apps";
import type { StoredApp } from "@/app/api/responses";
import { NewChatButton } from "@/components/chat/new-chat";
import { useAction } from "@/components/data/use-action";
import { ForAdmins, useAllowed } from "@/components/shell/viewer";
import { SuggestionCount } from "@/components/suggestions/suggestion-count";
import { VersionBadge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { LinkTabs } from "@/components/ui/tabs";
import { TitleBar } from "@/components/ui/title-bar";
import { appTabs } from "./app-tabs";
import { appsKey, useApp } from "./queries";

/** `initial` is what the server rendered; a save changes it without a new page. */
export function AppHeader({ initial }: { initial: Pick<StoredApp, "appId" | "name" | "version" | "hasAgents"> }) {
  const router = useRouter();
  const { appId, name, version, hasAgents } = useApp(initial.appId).data ?? initial;
  const tabs = useAllowed(appTabs);
  const remove = useAction(deleteAppAction, {
    invalidates: [[...appsKey, "list"]],
    onSuccess() {
      toast.success(`Deleted ${name}`);
      router.replace("/apps");
    },
  });

  return (
    <TitleBar parent={{ href: "/apps", label: "Apps" }} title={name} badges={<VersionBadge version={version} />}>
      {tabs.length > 0 && (
        <LinkTabs
          label="App"
          className="border-b-0 max-sm:order-last max-sm:w-full sm:h-12"
          tabs={tabs.map(({ path, label }) => ({
            href: `/apps/${appId}${path}`,
            label: (
              <>
                {label}
                {path === "/suggestions" && <SuggestionCount appId={appId} version={version} />}
              </>
            ),
          }))}
        />
      )}
      <div className="ml-auto flex items-center gap-2">
        <ForAdmins>
          <Confirm
            title={`Delete ${name}?`}
            description="Its work stops, and nobody will be able to chat with it. Its versions and past chats are kept, and saving a file with the same id brings it back."
            confirmLabel="Delete app"
            onConfirm={() => remove.mutate(appId)}
            trigger={<IconButton icon={Trash2} label="Delete app" loading={remove.isPending} />}
          />
        </ForAdmins>
        {hasAgents && <NewChatButton appId={appId} />}
      </div>
    </TitleBar>
  );
}
