import { orNotFound, requireActor } from "@/app/page-guard";
import { PackEditor } from "@/components/packs/pack-editor";
import { getPack } from "@/lib/services/packs/packs";

interface PackPageProps {
  params: Promise<{ name: string[] }>;
}

/** A built-in pack's name has a slash, which is written as it is or as the API's addresses write it. */
async function nameOf({ params }: PackPageProps): Promise<string> {
  return (await params).name.join("/").replace(/%2F/gi, "/");
}

export async function generateMetadata(props: PackPageProps) {
  return { title: await nameOf(props) };
}

export default async function PackPage(props: PackPageProps) {
  const pack = await orNotFound(getPack(await requireActor(), await nameOf(props)));
  return <PackEditor key={pack.name} initial={pack} />;
}
