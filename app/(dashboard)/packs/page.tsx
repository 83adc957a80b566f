import { Plus } from "lucide-react";
import { requireActor } from "@/app/page-guard";
import { PackList } from "@/components/packs/pack-list";
import { ForAdmins } from "@/components/shell/viewer";
import { LinkButton } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Packs" };

export default async function PacksPage() {
  await requireActor();
  return (
    <Page>
      <PageHeader
        title="Packs"
        description="A pack is a set of hooks that apps share. Change it once, and every app that follows it changes."
      >
        <ForAdmins>
          <LinkButton variant="primary" href="/packs/new">
            <Plus /> New pack
          </LinkButton>
        </ForAdmins>
      </PageHeader>
      <PackList />
    </Page>
  );
}
