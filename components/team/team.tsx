"use client";

import { useState } from "react";
import { inviteUserAction } from "@/app/actions/team";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useRole } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { CopyLine } from "@/components/ui/code";
import { Input } from "@/components/ui/input";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { Pager, usePage } from "@/components/ui/pager";
import { Select } from "@/components/ui/select";
import { limits } from "@/lib/core/limits";
import { type FreshLink, roleOptions, teamKey, useTeam } from "./queries";
import { TeammateRow } from "./teammate-row";

export function Team() {
  const [fresh, setFresh] = useState<FreshLink>();
  return (
    <Section
      title="Team"
      description="Inviting someone gives you a link to pass on. They open it and choose a password."
    >
      <Invite onLink={setFresh} />
      {fresh && (
        <Notice tone="success" title={`Send this link to ${fresh.email}`}>
          <p className="mb-2">
            It works once, within {limits.passwordLinkDays} days, for whoever opens it. Sluice can't show it again.
          </p>
          <CopyLine text={fresh.link} label="Copy the link" />
        </Notice>
      )}
      <Loaded query={useTeam(usePage())}>
        {({ users, hasMore }) => (
          <>
            <ul className="card divide-y">
              {users.map((user) => (
                <TeammateRow
                  key={user.id}
                  user={user}
                  onLink={setFresh}
                  onRemoved={() => fresh?.id === user.id && setFresh(undefined)}
                />
              ))}
            </ul>
            <Pager hasMore={hasMore} />
          </>
        )}
      </Loaded>
    </Section>
  );
}

function Invite({ onLink }: { onLink(link: FreshLink): void }) {
  const [email, setEmail] = useState("");
  const [role, setRole] = useState<"member" | "admin">("member");
  const invite = useAction(inviteUserAction, {
    invalidates: [teamKey],
    onSuccess(link) {
      setEmail("");
      onLink(link);
    },
  });

  return (
    <ClientForm className="flex max-w-xl flex-wrap gap-2" onSubmit={() => invite.mutate({ email, role })}>
      <Input
        type="email"
        aria-label="Email to invite"
        placeholder="name@example.com"
        className="flex-1 basis-56"
        autoComplete="off"
        required
        value={email}
        onChange={({ target }) => setEmail(target.value)}
      />
      {useRole() === "owner" && (
        <Select aria-label="Invite as" className="w-28" value={role} onValueChange={setRole} options={roleOptions} />
      )}
      <Button type="submit" variant="primary" loading={invite.isPending}>
        Invite
      </Button>
    </ClientForm>
  );
}
