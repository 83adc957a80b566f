"use client";

import { changeAuditSettingsAction } from "@/app/actions/audit";
import { useAction } from "@/components/data/use-action";
import { useJson } from "@/components/data/use-json";
import { useIsAdmin, useRole } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import type { AuditSettings } from "@/lib/core/audit/deleted-chats";
import { counted } from "@/lib/core/text";
import { auditKey, auditPath } from "./queries";

export function useAuditSettings(enabled = true) {
  return useJson<AuditSettings>([...auditKey, "settings"], `${auditPath}/settings`, { enabled, staleTime: 0 });
}

export function useChangeAuditSettings() {
  return useAction(changeAuditSettingsAction, { invalidates: [auditKey] });
}

/** Ends the sentence "Its entries stay …". */
export function keptUntil({ retentionDays }: AuditSettings): string {
  return `${retentionDays ? `for ${counted(retentionDays, "day")}, or ` : ""}until an admin erases them`;
}

/** Says, in the dialog for deleting a chat, whether its audit entries will be erased too. */
export function WhatHappensToEntries() {
  const isAdmin = useIsAdmin();
  const { data, error } = useAuditSettings(!isAdmin);
  if (isAdmin || data?.keepDeletedChats === false) return <p>Its entries in the audit log are erased too.</p>;
  if (!data) return <p className="text-muted">{error?.message ?? "Checking what happens to its audit entries…"}</p>;
  return (
    <Notice title="Its entries stay in the audit log">
      {`You and your admins can still read its calls, results and replies there, ${keptUntil(data)}.`}
    </Notice>
  );
}

/** Asks the owner of an upgraded server whether to turn the setting on, until they have chosen. */
export function KeepEntriesOffer() {
  const isOwner = useRole() === "owner";
  const { data } = useAuditSettings(isOwner);
  const change = useChangeAuditSettings();
  if (!isOwner || !data?.isOffered) return null;

  const choice = (keepDeletedChats: boolean, label: string) => (
    <Button
      size="sm"
      variant={keepDeletedChats ? "primary" : "ghost"}
      disabled={change.isPending}
      onClick={() => change.mutate({ keepDeletedChats })}
    >
      {label}
    </Button>
  );
  return (
    <Notice
      title="Keep the audit entries of deleted chats?"
      action={
        <>
          {choice(false, "Leave it off")}
          {choice(true, "Keep entries")}
        </>
      }
    >
      At present, a member who deletes a chat erases its entries too, refused calls included. Sluice can keep them
      instead. You can change this later under Audit → Deleted chats.
    </Notice>
  );
}
