"use client";

import { KeyRound, Plus, Trash2 } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { useState } from "react";
import { deleteCredentialAction } from "@/app/actions/credentials";
import type { Credential } from "@/app/api/responses";
import { LoadedList } from "@/components/data/loaded-list";
import { useAction } from "@/components/data/use-action";
import { useIsAdmin } from "@/components/shell/viewer";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Confirm } from "@/components/ui/confirm";
import { Dialog } from "@/components/ui/dialog";
import { Section } from "@/components/ui/page-header";
import { usePage } from "@/components/ui/pager";
import { RelativeTime } from "@/components/ui/relative-time";
import { findProvider } from "@/lib/core/catalog/providers";
import { CredentialForm } from "./credential-form";
import { credentialsKey, type Scope, scopes, useCredentialsPage } from "./credential-queries";

export function Credentials() {
  // An error about a missing key links here with its name and scope.
  const link = useSearchParams();
  const name = link.get("name");
  const isAdmin = useIsAdmin();
  const scope = (Object.keys(scopes) as Scope[]).find(
    (each) => each === link.get("scope") && (isAdmin || !scopes[each].adminOnly),
  );
  const query = useCredentialsPage(usePage());
  const [editing, setEditing] = useState<Partial<Credential> | undefined>(name ? { name, scope } : undefined);

  function close() {
    setEditing(undefined);
    if (name) history.replaceState(null, "", location.pathname);
  }

  return (
    <Section
      title="Credentials"
      description={
        isAdmin ? (
          <>
            Keys and other secrets. An app names one as <Code>credential: NAME</Code> or{" "}
            <Code>{"{{secret.NAME}}"}</Code>.
          </>
        ) : (
          "Your own keys for models, and the names of those that your admins share."
        )
      }
      actions={
        <Button variant="primary" onClick={() => setEditing({})}>
          <Plus /> Add credential
        </Button>
      }
    >
      <LoadedList
        query={query}
        empty={{
          icon: KeyRound,
          title: "No credentials",
          description: "Add a model's key here, and it never has to appear in an app file.",
        }}
      >
        {({ credentials }) =>
          credentials.map((credential) => (
            <CredentialRow key={credential.id} credential={credential} onReplace={() => setEditing(credential)} />
          ))
        }
      </LoadedList>
      <Dialog title={editing?.id ? "Replace a value" : "Add a credential"} open={Boolean(editing)} onOpenChange={close}>
        {editing && <CredentialForm initial={editing} onSaved={close} />}
      </Dialog>
    </Section>
  );
}

function CredentialRow({ credential, onReplace }: { credential: Credential; onReplace(): void }) {
  const { id, name, scope, appId, provider, updatedAt } = credential;
  const remove = useAction(deleteCredentialAction, { invalidates: [credentialsKey] });
  const mayChange = useIsAdmin() || !scopes[scope].adminOnly;
  return (
    <li className="list-row">
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-2">
          <span className="truncate font-medium font-mono">{name}</span>
          {provider && <Badge>{findProvider(provider)?.name ?? provider}</Badge>}
        </p>
        <p className="text-muted text-xs">
          {scopes[scope].label}
          {appId && `: ${appId}`} · Saved <RelativeTime date={updatedAt} />
        </p>
      </div>
      {mayChange && (
        <>
          <Button size="sm" aria-label={`Replace ${name}`} onClick={onReplace}>
            Replace
          </Button>
          <Confirm
            title={`Delete ${name}?`}
            description="Apps that use it will fail until it is added again."
            confirmLabel="Delete credential"
            onConfirm={() => remove.mutate(id)}
            trigger={<IconButton icon={Trash2} label={`Delete ${name}`} />}
          />
        </>
      )}
    </li>
  );
}
