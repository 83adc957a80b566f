"use client";

import { Archive } from "lucide-react";
import { eraseKeptEntriesAction } from "@/app/actions/audit";
import { Loaded } from "@/components/data/loaded";
import { LoadedList } from "@/components/data/loaded-list";
import { useAction } from "@/components/data/use-action";
import { useList } from "@/components/data/use-json";
import { Badge } from "@/components/ui/badge";
import { Button, LinkButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Field } from "@/components/ui/field";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { Switch } from "@/components/ui/switch";
import type { DeletedChat } from "@/lib/core/audit/deleted-chats";
import { auditLink } from "./address";
import { keptUntil, useAuditSettings, useChangeAuditSettings } from "./keep-entries";
import { auditKey, auditPath } from "./queries";

const empty = {
  icon: Archive,
  title: "No deleted chat has entries",
  description: "A chat that a member deletes while this setting is on is listed here, and you can erase its entries.",
};

export function DeletedChats() {
  const page = usePage();
  const query = useList<{ chats: DeletedChat[] }>(auditKey, `${auditPath}/deleted-chats`, { page });
  return (
    <>
      <Setting />
      <LoadedList query={query} label="Deleted chats" empty={empty}>
        {({ chats }) => chats.map((chat) => <Row key={chat.id} chat={chat} />)}
      </LoadedList>
    </>
  );
}

function Setting() {
  const change = useChangeAuditSettings();
  return (
    <Loaded query={useAuditSettings()}>
      {(settings) => (
        <Field
          className="card p-3"
          label="Keep the entries of deleted chats"
          hint={
            settings.keepDeletedChats
              ? `When a member deletes a chat, the chat and its files are deleted, and its entries stay ${keptUntil(settings)}. An admin's own chats are erased whole.`
              : "When a member deletes a chat, its entries are erased with it, refused calls included."
          }
        >
          <Switch
            checked={settings.keepDeletedChats}
            onCheckedChange={(keepDeletedChats) => change.mutate({ keepDeletedChats })}
          />
        </Field>
      )}
    </Loaded>
  );
}

function Row({ chat: { id, name, appId, user, parentId, deletedAt } }: { chat: DeletedChat }) {
  const erase = useAction(eraseKeptEntriesAction, { invalidates: [auditKey] });
  const title = name || "Untitled chat";
  return (
    <li className="list-row flex-wrap">
      <div className="min-w-0 flex-1 basis-48">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium">{title}</span>
          {parentId && <Badge>Sub-agent</Badge>}
        </p>
        <p className="wrap-anywhere text-muted text-xs">
          {appId} · deleted by {user} <RelativeTime date={deletedAt} />
        </p>
      </div>
      <div className="flex gap-1.5">
        <LinkButton size="sm" variant="ghost" href={auditLink({ session: id })}>
          Entries
        </LinkButton>
        <Confirm
          title={`Erase the entries of ${title}?`}
          description="They are erased permanently, with those of its sub-agents. The log records that you erased them."
          confirmLabel="Erase entries"
          onConfirm={() => erase.mutate(id)}
          trigger={
            <Button size="sm" aria-label={`Erase the entries of ${title}`} loading={erase.isPending}>
              Erase
            </Button>
          }
        />
      </div>
    </li>
  );
}
