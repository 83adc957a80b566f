"use client";

import { useMutation } from "@tanstack/react-query";
import { Download, ShieldCheck } from "lucide-react";
import { usePathname } from "next/navigation";
import type { Verification } from "@/app/api/responses";
import { fetchJson } from "@/components/data/fetch-json";
import { Button } from "@/components/ui/button";
import { DropdownMenu, MenuItem, MenuLabel } from "@/components/ui/dropdown-menu";
import { Notice } from "@/components/ui/notice";
import { PageHeader } from "@/components/ui/page-header";
import { LinkTabs } from "@/components/ui/tabs";
import { filterNames, queryOf, useAddress } from "./address";
import { KeepEntriesOffer } from "./keep-entries";
import { auditPath } from "./queries";
import { StreamStatus } from "./stream-status";
import { VerificationResult } from "./verification";

const failedPath = "/audit/failed";
const tabs = [
  { href: "/audit", label: "Log" },
  { href: failedPath, label: "Failed actions" },
];
const adminTabs = [...tabs, { href: "/audit/deleted", label: "Deleted chats" }];
const formats = { jsonl: "JSON Lines, with arguments and results", csv: "CSV, for a spreadsheet" };

export function AuditHeader({ isAdmin }: { isAdmin: boolean }) {
  const verify = useMutation({ mutationFn: () => fetchJson<Verification>(`${auditPath}/verify`) });
  const description = isAdmin
    ? "What every agent, hook and pipeline did, and who changed what."
    : "What your agents, their hooks and your pipelines did.";
  return (
    <>
      <PageHeader title="Audit" description={description}>
        {isAdmin && (
          <Button loading={verify.isPending} onClick={() => verify.mutate()}>
            <ShieldCheck /> Verify
          </Button>
        )}
        <ExportMenu />
      </PageHeader>
      {verify.error && <Notice tone="danger">{verify.error.message}</Notice>}
      {verify.data && <VerificationResult {...verify.data} />}
      <KeepEntriesOffer />
      {isAdmin && <StreamStatus />}
      <LinkTabs label="Audit" tabs={isAdmin ? adminTabs : tabs} />
    </>
  );
}

function ExportMenu() {
  const address = useAddress();
  const filter = usePathname() === failedPath ? { ...address, kind: "hook", outcome: "failed" } : address;
  const trigger = (
    <Button>
      <Download /> Export
    </Button>
  );
  return (
    <DropdownMenu trigger={trigger}>
      <MenuLabel>Every entry that fits the filters</MenuLabel>
      {Object.entries(formats).map(([format, label]) => (
        <MenuItem key={format} asChild>
          <a download href={`${auditPath}/export?format=${format}&${queryOf(filter, filterNames)}`}>
            {label}
          </a>
        </MenuItem>
      ))}
    </DropdownMenu>
  );
}
