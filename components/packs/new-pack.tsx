"use client";

import { useRouter } from "next/navigation";
import { savePackAction } from "@/app/actions/packs";
import type { StoredPack } from "@/app/api/responses";
import { useAction } from "@/components/data/use-action";
import { Button } from "@/components/ui/button";
import { ClientForm } from "@/components/ui/client-form";
import { Notice } from "@/components/ui/notice";
import { applyEdits, type Edit } from "@/lib/core/spec/edit/apply-edits";
import { newPackText } from "@/lib/core/spec/graph/pack-gestures";
import { packDialect } from "@/lib/core/spec/pack/pack-dialect";
import { PackNameFields, usePackName } from "./pack-name-fields";
import { packLink, packsKey } from "./queries";

/** Makes an empty pack, or a copy of `original`, and opens it. */
export function NewPack({ original }: { original?: Pick<StoredPack, "description" | "yaml"> }) {
  const router = useRouter();
  const fields = usePackName({ name: "", description: original?.description ?? "" });
  const create = useAction(savePackAction, {
    invalidates: [packsKey],
    onError: "inline",
    onSuccess: ({ name }) => router.push(packLink(name)),
  });
  const isBusy = create.isPending || create.isSuccess;

  function submit() {
    if (isBusy) return;
    const header = Object.entries(fields.value).map(
      ([key, value]): Edit => ({ type: "set", path: ["pack", key], value }),
    );
    const yaml = original ? applyEdits(original.yaml, header, packDialect) : newPackText(fields.value);
    create.mutate({ yaml, replaces: "none" });
  }

  return (
    <ClientForm onSubmit={submit} className="flex max-w-md flex-col gap-4">
      <PackNameFields {...fields} />
      {create.error && <Notice tone="danger">{create.error.message}</Notice>}
      <Button type="submit" variant="primary" className="self-start" disabled={!fields.isValid} loading={isBusy}>
        Create pack
      </Button>
    </ClientForm>
  );
}
