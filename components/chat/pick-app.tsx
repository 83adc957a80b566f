"use client";

import { MessageSquarePlus } from "lucide-react";
import { useState } from "react";
import { useApp, useApps } from "@/components/apps/queries";
import { Loaded } from "@/components/data/loaded";
import { ForAdmins } from "@/components/shell/viewer";
import { Button } from "@/components/ui/button";
import { Dialog } from "@/components/ui/dialog";
import { Input } from "@/components/ui/input";
import { Link } from "@/components/ui/link";
import { RowText } from "@/components/ui/row-text";
import { NewChatButton } from "./new-chat";

/** A New chat button that first asks which app to chat with. */
export function PickApp() {
  const trigger = (
    <Button variant="primary">
      <MessageSquarePlus /> New chat
    </Button>
  );
  return (
    <Dialog title="Pick an app" trigger={trigger}>
      <Apps />
    </Dialog>
  );
}

function Start({ appId }: { appId: string }) {
  if (useApp(appId).data?.hasAgents === false) return <p className="text-muted text-xs">No agent to chat with</p>;
  return <NewChatButton appId={appId} />;
}

function Apps() {
  const [search, setSearch] = useState("");
  const query = useApps({ search, limit: 6 });
  return (
    <>
      <Input
        type="search"
        aria-label="Search apps"
        placeholder="Search by name or id"
        maxLength={200}
        value={search}
        onChange={({ target }) => setSearch(target.value)}
      />
      <Loaded query={query}>
        {({ apps }) => (
          <ul className="card divide-y">
            {apps.map(({ appId, name }) => (
              <li key={appId} className="list-row">
                <RowText name={name} detail={appId} isCode />
                <Start appId={appId} />
              </li>
            ))}
            {apps.length === 0 && (
              <li className="list-row gap-1 text-muted">
                No app found.{" "}
                <ForAdmins>
                  <Link href="/apps/new" className="link">
                    Add one
                  </Link>
                </ForAdmins>
              </li>
            )}
          </ul>
        )}
      </Loaded>
    </>
  );
}
