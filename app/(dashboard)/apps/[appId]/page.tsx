import { requireActor } from "@/app/page-guard";
import { AppEditor } from "@/components/app-editor/app-editor";
import { AppSource } from "@/components/apps/app-source";
import { type AppPageProps, appOfPage } from "./app-of-page";

export default async function EditorPage(props: AppPageProps) {
  const { appId, version, firstVersion, description, yaml } = await appOfPage(props);
  if ((await requireActor()).role === "member") return <AppSource description={description} yaml={yaml} />;
  return <AppEditor key={appId} appId={appId} stored={{ version, text: yaml }} firstVersion={firstVersion} />;
}
