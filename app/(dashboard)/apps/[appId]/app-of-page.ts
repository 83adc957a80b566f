import { cache } from "react";
import { orNotFound, requireActor } from "@/app/page-guard";
import { getApp } from "@/lib/services/apps/apps";

export interface AppPageProps {
  params: Promise<{ appId: string }>;
}

const appById = cache(async (appId: string) => orNotFound(getApp(await requireActor(), appId)));

/** The app in the address, read once a request for the layout, its title and the page. Requires a sign-in. */
export async function appOfPage({ params }: AppPageProps) {
  return appById((await params).appId);
}
