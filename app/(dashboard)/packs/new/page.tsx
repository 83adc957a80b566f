import { orNotFound, requireAdminActor } from "@/app/page-guard";
import { NewPack } from "@/components/packs/new-pack";
import { Page, PageHeader } from "@/components/ui/page-header";
import { getPack } from "@/lib/services/packs/packs";

export const metadata = { title: "New pack" };

export default async function NewPackPage({ searchParams }: { searchParams: Promise<{ copy?: string | string[] }> }) {
  const actor = await requireAdminActor();
  const { copy } = await searchParams;
  const original = copy ? await orNotFound(getPack(actor, String(copy))) : undefined;
  const description = original
    ? `It starts as a copy of ${original.name}, and doesn't follow later changes to that pack.`
    : "Name it, then add its hooks or import a file. To start from an app's hooks, use a hook's menu on that app's canvas.";
  return (
    <Page>
      <PageHeader title="New pack" description={description} />
      <NewPack key={original?.name} original={original} />
    </Page>
  );
}
