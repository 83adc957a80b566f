import { requireActor } from "@/app/page-guard";
import { PackList } from "@/components/packs/pack-list";
import { ForAdmins } from "@/components/shell/viewer";
import { NewLink } from "@/components/ui/new-link";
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
          <NewLink noun="pack" />
        </ForAdmins>
      </PageHeader>
      <PackList />
    </Page>
  );
}
