import { type AppPageProps, appOfPage } from "@/app/(dashboard)/apps/[appId]/app-of-page";
import { requireAdminActor } from "@/app/page-guard";
import { Deliveries } from "@/components/channels/deliveries";
import { IncomingEvents } from "@/components/channels/incoming-events";
import { ChannelProviders } from "@/components/channels/providers";
import { Page } from "@/components/ui/page-header";

export default async function ChannelsPage(props: AppPageProps) {
  await requireAdminActor();
  const { appId } = await appOfPage(props);
  return (
    <Page>
      <ChannelProviders appId={appId} />
      <IncomingEvents appId={appId} />
      <Deliveries appId={appId} />
    </Page>
  );
}
