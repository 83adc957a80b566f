import { requireActor } from "@/app/page-guard";
import { AppEditor } from "@/components/app-editor/app-editor";
import { AppSource } from "@/components/apps/app-source";
import { packsListedIn } from "@/lib/core/spec/pack/pack-references";
import { getPackLibrary } from "@/lib/services/packs/packs";
import { type AppPageProps, appOfPage } from "./app-of-page";

export default async function EditorPage(props: AppPageProps) {
  const { appId, version, firstVersion, description, yaml } = await appOfPage(props);
  const actor = await requireActor();
  if (actor.role === "member") return <AppSource description={description} yaml={yaml} />;
  const uses = packsListedIn(yaml);
  const packs = { uses, library: await getPackLibrary(actor, uses) };
  return (
    <AppEditor key={appId} appId={appId} stored={{ version, text: yaml }} firstVersion={firstVersion} packs={packs} />
  );
}
