import { requireActor } from "@/app/page-guard";
import { ContactProviderSettings } from "@/components/settings/providers";
import { Notice } from "@/components/ui/notice";

export const metadata = { title: "Providers" };

export default async function ProvidersPage() {
  const { role } = await requireActor();
  if (role === "member") return <Notice>Only an admin can set up mail, texts, calls and images.</Notice>;
  return <ContactProviderSettings />;
}
