"use client";

import { useState } from "react";
import { type ControlProps, useForm } from "@/components/forms/form-context";
import { Labelled } from "@/components/forms/labelled";
import { MenuTrigger } from "@/components/forms/menu-trigger";
import { SearchMenu } from "@/components/forms/search-menu";
import { TextControl } from "@/components/forms/text-control";
import { useTyping } from "@/components/forms/use-typing";
import { currentZoneName, timeZones } from "@/components/pipelines/time-zones";
import { Toggle } from "@/components/ui/button";
import { Field } from "@/components/ui/field";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { itemField } from "@/lib/core/forms/form-fields";
import { asText } from "@/lib/core/json";
import { type Timing, timingSchema } from "@/lib/core/spec/pipeline/pipeline";
import { timingEdits } from "@/lib/core/spec/pipeline-graph/timing-gestures";
import { cronInWords, secondsIn, type Unit, unitOf } from "@/lib/core/spec/pipeline-graph/wording";

const hourMs = 3_600_000;
const units = (["second", "minute", "hour", "day"] as const).map((value) => ({ value, label: `${value}s` }));

/** A number of seconds, typed as a count of any unit. */
export function SpanControl(props: ControlProps) {
  const form = useForm();
  const seconds = Number(form.valueAt(props.path) ?? 0);
  // The unit stays fixed while a count is typed, and is worked out again when the text is changed some other way.
  const [written, setWritten] = useState<{ seconds: number; unit: Unit }>();
  const unit = written?.seconds === seconds ? written.unit : unitOf(seconds);
  const count = seconds / secondsIn[unit];

  function write(count: number, unit: Unit) {
    const seconds = Math.round(count * secondsIn[unit]);
    setWritten({ seconds, unit });
    form.set(props.path, seconds);
  }
  const typing = useTyping(String(count), (text) => text && write(Number(text), unit));

  return (
    <Labelled {...props}>
      <div className="flex gap-2">
        <Input {...typing} type="number" min={0} step="any" />
        <Select
          id={undefined}
          aria-label={`Unit of ${props.field.title}`}
          value={unit}
          options={units}
          onValueChange={(next) => write(count, next)}
        />
      </div>
    </Labelled>
  );
}

const presets = {
  Hourly: "0 * * * *",
  Daily: "0 8 * * *",
  Weekdays: "0 8 * * 1-5",
  Mondays: "0 8 * * 1",
  Monthly: "0 8 1 * *",
};

export function CronControl({ field, path }: ControlProps) {
  const form = useForm();
  const cron = asText(form.valueAt(path) ?? "");
  return (
    <div className="col-span-full flex flex-col gap-1.5 [&_textarea]:font-mono">
      <TextControl field={{ ...field, description: cronInWords(cron) }} path={path} whenEmpty="" />
      <fieldset aria-label="Common times" className="flex flex-wrap gap-0.5 *:text-xs">
        {Object.entries(presets).map(([label, line]) => (
          <Toggle key={label} isOn={line === cron} onClick={() => form.set(path, line)}>
            {label}
          </Toggle>
        ))}
      </fieldset>
    </div>
  );
}

export function ZoneControl({ field, path }: ControlProps) {
  const form = useForm();
  const zone = asText(form.valueAt(path) ?? "UTC");
  const choices = timeZones().map(({ name, formerName }) => ({
    value: name,
    label: name.replaceAll("_", " "),
    detail: formerName,
    isChosen: name === currentZoneName(zone),
  }));
  return (
    <Labelled field={{ ...field, description: "" }} path={path}>
      <SearchMenu
        label="Search time zones"
        trigger={<MenuTrigger>{zone}</MenuTrigger>}
        choices={choices}
        onPick={(picked) => form.set(path, picked)}
      />
    </Labelled>
  );
}

const starts = [
  { value: "now", label: "When it is saved" },
  { value: "delay", label: "After a delay" },
  { value: "time", label: "At a set time" },
] as const;

export function FirstRun({ timing }: { timing: Timing }) {
  const form = useForm();
  const { delaySeconds, runAt, recurrence, timezone } = timing;
  const start = runAt !== undefined ? "time" : delaySeconds !== undefined ? "delay" : "now";

  function choose(next: typeof start) {
    const nextHour = new Date(Math.ceil(Date.now() / hourMs) * hourMs);
    const first = { now: {}, delay: { delaySeconds: 3600 }, time: { runAt: withOffset(nextHour) } }[next];
    form.edit(timingEdits(timing, { ...first, recurrence, timezone }));
  }

  return (
    <div className="grid grid-cols-[minmax(0,2fr)_minmax(0,3fr)] gap-4">
      <Field label={recurrence ? "First run" : "When"}>
        <Select value={start} options={recurrence ? starts : starts.slice(1)} onValueChange={choose} />
      </Field>
      {start === "delay" && <SpanControl field={itemField(timingSchema, "Delay")} path={["delaySeconds"]} />}
      {runAt !== undefined && (
        <Labelled field={itemField(timingSchema, "Your local time")} path={["runAt"]}>
          <Input
            type="datetime-local"
            max="9999-12-31T23:59"
            value={withOffset(new Date(runAt)).slice(0, 16)}
            onChange={({ target }) => target.value && form.set(["runAt"], withOffset(new Date(target.value)))}
          />
        </Labelled>
      )}
    </div>
  );
}

/** ISO text in local time, such as `2030-01-31T08:00:00+01:00`. */
function withOffset(date: Date): string {
  const minutes = -date.getTimezoneOffset();
  const clock = (ms: number) => new Date(ms).toISOString();
  const offset = (minutes < 0 ? "-" : "+") + clock(Math.abs(minutes) * 60_000).slice(11, 16);
  return clock(date.getTime() + minutes * 60_000).slice(0, 19) + (minutes === 0 ? "Z" : offset);
}
