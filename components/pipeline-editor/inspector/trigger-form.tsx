"use client";

import { useApps } from "@/components/apps/queries";
import { SelectControl } from "@/components/forms/choice-controls";
import { Fields } from "@/components/forms/fields";
import { type ControlProps, useForm } from "@/components/forms/form-context";
import { TextControl } from "@/components/forms/text-control";
import { usePipelineEditor } from "@/components/pipeline-editor/use-pipeline-editor";
import { localZone } from "@/components/pipelines/time-zones";
import { Field } from "@/components/ui/field";
import { Select } from "@/components/ui/select";
import type { ScheduleView } from "@/lib/core/events/run-records";
import { pipelineSchema, recurrenceSchema } from "@/lib/core/spec/pipeline/pipeline";
import {
  type ScheduleKind,
  scheduleKindOf,
  timingEdits,
  timingKeys,
  withScheduleKind,
} from "@/lib/core/spec/pipeline-graph/timing-gestures";
import { NextRuns } from "./next-runs";
import { CronControl, FirstRun, SpanControl, ZoneControl } from "./timing-controls";

const scheduleKinds: { value: ScheduleKind; label: string; description: string }[] = [
  { value: "by hand", label: "By hand", description: "With Run now, a webhook, a hook or the API." },
  { value: "once", label: "Once", description: "After a delay, or at a set time." },
  { value: "interval", label: "At an interval", description: "Every so many minutes, hours or days." },
  { value: "calendar", label: "By the calendar", description: "At times of day in a time zone, as a cron line." },
];

/** The form for the pipeline's schedule, and for its other top-level settings. */
export function TriggerForm({ schedule }: { schedule: ScheduleView | null }) {
  const form = useForm();
  const pipeline = usePipelineEditor((state) => state.pipeline);
  const scheduleKind = scheduleKindOf(pipeline);
  const hasStart = pipeline.runAt !== undefined || pipeline.delaySeconds !== undefined;

  return (
    <>
      <Field label="Runs">
        <Select
          value={scheduleKind}
          options={scheduleKinds}
          onValueChange={(next) => form.edit(timingEdits(pipeline, withScheduleKind(pipeline, next, localZone())))}
        />
      </Field>
      {pipeline.recurrence && (
        <div className="[&>div]:grid [&>div]:grid-cols-[minmax(0,2fr)_minmax(0,1fr)]">
          <Fields
            isPart
            schema={recurrenceSchema}
            path={["recurrence"]}
            omit={scheduleKind === "calendar" ? ["everySeconds"] : ["cron", "timezone"]}
            controls={{
              everySeconds: (props) => <SpanControl {...props} field={{ ...props.field, description: "" }} />,
              cron: (props) => <CronControl {...props} />,
              timezone: (props) => <ZoneControl {...props} path={pipeline.timezone ? ["timezone"] : props.path} />,
              maxRuns: (props) => (
                <TextControl {...props} field={{ ...props.field, description: "" }} placeholder="No end" />
              ),
            }}
          />
        </div>
      )}
      {scheduleKind !== "by hand" && (
        <>
          {(scheduleKind !== "calendar" || hasStart) && <FirstRun timing={pipeline} />}
          <NextRuns timing={pipeline} schedule={schedule} />
        </>
      )}
      <hr />
      <Fields
        isPart
        schema={pipelineSchema}
        path={[]}
        omit={[
          ...timingKeys,
          "steps",
          "onFailure",
          "inputs",
          "trigger",
          ...(schedule?.pipelineId === null ? [] : ["name"]),
          ...(schedule?.agent ? ["appId"] : []),
        ]}
        controls={{ appId: (props) => <AppControl {...props} /> }}
      />
    </>
  );
}

function AppControl(props: ControlProps) {
  const apps = useApps({ limit: 200 }).data?.apps ?? [];
  const choices = apps.map(({ appId, name }) => ({ value: appId, label: name, description: appId }));
  const description = "The steps may also call this app's tools, subject to its capability gates and hooks.";
  return <SelectControl {...props} field={{ ...props.field, description }} choices={choices} unsetLabel="None" />;
}
