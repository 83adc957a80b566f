"use client";

import { useRouter } from "next/navigation";
import { VersionBadge } from "@/components/ui/badge";
import { Link } from "@/components/ui/link";
import { LinkTabs } from "@/components/ui/tabs";
import { TitleBar } from "@/components/ui/title-bar";
import { isScheduleId } from "@/lib/core/ids";
import { PipelineMenu } from "./pipeline-menu";
import { usePipeline } from "./queries";
import { NextRun, PauseButton } from "./schedule-status";
import type { StoredPipeline } from "./stored-pipeline";

export function PipelineHeader({ initial }: { initial: StoredPipeline }) {
  const router = useRouter();
  const { id, name, version, schedule } = usePipeline(initial);
  const badges = !isScheduleId(id) && <VersionBadge version={version} />;
  const tabs = [
    { href: `/pipelines/${id}`, label: "Editor" },
    { href: `/pipelines/${id}/runs`, label: "Runs" },
  ];

  return (
    <TitleBar parent={{ href: "/pipelines", label: "Pipelines" }} title={name} badges={badges}>
      <LinkTabs label="Pipeline" className="border-b-0 max-sm:order-last max-sm:w-full sm:h-12" tabs={tabs} />
      <div className="ml-auto flex items-center gap-2 text-muted text-xs">
        {schedule?.agent && (
          <span className="max-lg:hidden">
            Runs as{" "}
            <Link href={`/sessions/${schedule.agent.sessionId}`} className="link">
              {schedule.agent.appId}
            </Link>
          </span>
        )}
        {schedule && <NextRun schedule={schedule} lead="Next run" />}
        <div className="flex">
          {schedule && <PauseButton schedule={schedule} />}
          <PipelineMenu id={id} name={name} onDeleted={() => router.replace("/pipelines")} />
        </div>
      </div>
    </TitleBar>
  );
}
