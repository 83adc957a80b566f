import { notFound } from "next/navigation";
import { requireActor } from "@/app/page-guard";

/** Keeps the sidebar on the page for an unknown address. */
export default async function UnknownPage() {
  await requireActor();
  notFound();
}
