"use client";

import { Link2, UserMinus } from "lucide-react";
import { changeRoleAction, createResetLinkAction, removeUserAction } from "@/app/actions/team";
import type { Teammate } from "@/app/api/responses";
import { useAction } from "@/components/data/use-action";
import { useRole } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { RelativeTime } from "@/components/ui/relative-time";
import { Select } from "@/components/ui/select";
import { outranks } from "@/lib/core/roles";
import { type FreshLink, roleOptions, teamKey } from "./queries";

interface TeammateRowProps {
  user: Teammate;
  onLink(link: FreshLink): void;
  onRemoved(): void;
}

export function TeammateRow({ user: { id, email, role, joined, createdAt }, onLink, onRemoved }: TeammateRowProps) {
  const viewer = useRole();
  const changeRole = useAction(changeRoleAction, { invalidates: [teamKey] });
  const makeLink = useAction(createResetLinkAction, { onSuccess: onLink });
  const remove = useAction(removeUserAction, { invalidates: [teamKey], onSuccess: onRemoved });

  return (
    <li className="list-row flex-wrap">
      <div className="min-w-0 flex-1 basis-48">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium">{email}</span>
          {!joined && <Badge tone="warning">Invited</Badge>}
        </p>
        <p className="text-muted text-xs">
          Added <RelativeTime date={createdAt} />
        </p>
      </div>
      {viewer === "owner" && role !== "owner" ? (
        <Select
          aria-label={`Role of ${email}`}
          className="w-28"
          value={role}
          onValueChange={(role) => changeRole.mutate({ id, role })}
          options={roleOptions}
        />
      ) : (
        <span className="text-muted capitalize">{role}</span>
      )}
      {outranks(viewer, role) && (
        <div className="flex gap-1">
          <IconButton
            icon={Link2}
            label={`New ${joined ? "reset" : "invitation"} link for ${email}`}
            loading={makeLink.isPending}
            onClick={() => makeLink.mutate(id)}
          />
          <Confirm
            title={`Remove ${email}?`}
            description="They are signed out, their tokens and own credentials are deleted, and their work stops. Their chats stay in the audit log."
            confirmLabel="Remove"
            onConfirm={() => remove.mutate(id)}
            trigger={<IconButton icon={UserMinus} label={`Remove ${email}`} loading={remove.isPending} />}
          />
        </div>
      )}
    </li>
  );
}
