import { Box } from "lucide-react";
import type { AppSummary } from "@/app/api/responses";
import { Badge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";

export function AppRow({ app }: { app: AppSummary }) {
  return (
    <li>
      <Link href={`/apps/${app.appId}`} className="list-row">
        <Box className="text-muted" />
        <div className="min-w-0 flex-1">
          <p className="truncate">
            <span className="font-medium">{app.name}</span>
            <span className="ml-2 font-mono text-muted text-xs">{app.appId}</span>
          </p>
          {app.description && <p className="truncate text-muted text-xs">{app.description}</p>}
        </div>
        <Badge className="font-mono">v{app.version}</Badge>
        <RelativeTime date={app.updatedAt} className="@max-sm:hidden w-14 text-right text-muted text-xs" />
      </Link>
    </li>
  );
}
