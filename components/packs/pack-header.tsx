"use client";

import { Copy, Trash2 } from "lucide-react";
import { useRouter } from "next/navigation";
import { toast } from "sonner";
import { deletePackAction } from "@/app/actions/packs";
import type { PackSummary } from "@/app/api/responses";
import { useAction } from "@/components/data/use-action";
import { ForAdmins } from "@/components/shell/viewer";
import { IconButton, LinkButton } from "@/components/ui/button";
import { Message } from "@/components/ui/code";
import { Confirm } from "@/components/ui/confirm";
import { TitleBar } from "@/components/ui/title-bar";
import { PackBadges } from "./pack-list";
import { packsKey } from "./queries";

export function PackHeader({ pack }: { pack: PackSummary }) {
  const { name, isBuiltIn } = pack;
  const router = useRouter();
  const remove = useAction(deletePackAction, {
    invalidates: [[...packsKey, "list"]],
    onError: ({ message }) => void toast.error(<Message text={message} />),
    onSuccess() {
      toast.success(`Deleted ${name}`);
      router.replace("/packs");
    },
  });

  return (
    <TitleBar parent={{ href: "/packs", label: "Packs" }} title={name} badges={<PackBadges pack={pack} />}>
      <div className="ml-auto flex items-center gap-2">
        <ForAdmins>
          {isBuiltIn ? (
            <LinkButton size="sm" href={`/packs/new?${new URLSearchParams({ copy: name })}`}>
              <Copy /> Copy to edit
            </LinkButton>
          ) : (
            <Confirm
              title={`Delete ${name}?`}
              description="A pack that an app uses can't be deleted. Its versions are kept, so old traces read as they did."
              confirmLabel="Delete pack"
              onConfirm={() => remove.mutate(name)}
              trigger={<IconButton icon={Trash2} label="Delete pack" loading={remove.isPending} />}
            />
          )}
        </ForAdmins>
      </div>
    </TitleBar>
  );
}
