import type { ReactNode } from "react";
import { requireActor } from "@/app/page-guard";
import { ConnectionNotice } from "@/components/data/connection-notice";
import { Sidebar } from "@/components/shell/sidebar";
import { Viewer } from "@/components/shell/viewer";
import { Notice } from "@/components/ui/notice";
import { sandboxStatus } from "@/lib/modules/sandbox/status";

const banner = "shrink-0 rounded-none border-x-0 border-t-0 px-4";

export default async function DashboardLayout({ children }: { children: ReactNode }) {
  const actor = await requireActor();
  const sandbox = await sandboxStatus();
  return (
    <Viewer id={actor.id} is={actor.role}>
      <div className="flex h-dvh flex-col md:flex-row">
        <a href="#main" className="floating fixed top-2 left-2 not-focus:sr-only px-3 py-1.5">
          Skip to the page
        </a>
        <Sidebar email={actor.email} />
        <main id="main" className="relative flex min-h-0 min-w-0 flex-1 flex-col overflow-y-auto">
          <div className="sticky top-0 z-20 bg-page empty:hidden">
            <ConnectionNotice className={banner} />
          </div>
          {sandbox.type !== "sandboxed" && (
            <Notice tone="warning" className={banner}>
              {sandbox.message}
            </Notice>
          )}
          {children}
        </main>
      </div>
    </Viewer>
  );
}
