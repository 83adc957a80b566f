import { type AppPageProps, appOfPage } from "@/app/(dashboard)/apps/[appId]/app-of-page";
import { requireAdminActor } from "@/app/page-guard";
import { Suggestions } from "@/components/suggestions/suggestions";
import { Page } from "@/components/ui/page-header";

export default async function SuggestionsPage(props: AppPageProps) {
  await requireAdminActor();
  const { appId } = await appOfPage(props);
  return (
    <Page>
      <Suggestions appId={appId} />
    </Page>
  );
}
