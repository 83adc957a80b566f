"use client";

import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { SelectControl } from "@/components/forms/choice-controls";
import { Control } from "@/components/forms/control";
import { Fields } from "@/components/forms/fields";
import { defaultContext } from "@/lib/core/spec/brain";
import { declared, Section } from "./section";

export function RuntimeSection() {
  const agents = useAppEditor((state) => state.app.agents).map(({ id }) => ({ value: id, label: id }));
  return (
    <>
      <Section title="Runtime" description="How turns run.">
        <Fields
          schema={declared(["runtime"]).schema}
          path={["runtime"]}
          omit={["hooks", "packs", "middleware", "context", "budget"]}
          common={["entry_agent", "max_turns", "timeout", "workdir_mode", "workdir"]}
          controls={{ entry_agent: (props) => <SelectControl {...props} choices={agents} unsetLabel="The first" /> }}
        />
      </Section>
      <Section title="Budget" description={declared(["runtime", "budget"]).description}>
        <Fields schema={declared(["runtime", "budget"]).schema} path={["runtime", "budget"]} />
      </Section>
      <Section title="Context" description={declared(["runtime", "context"]).description}>
        <Fields
          schema={declared(["runtime", "context"]).schema}
          path={["runtime", "context"]}
          common={["auto_compact", "compression_trigger", "strategy"]}
          defaults={{ ...defaultContext }}
        />
      </Section>
    </>
  );
}

export function MiddlewareSection() {
  const path = ["runtime", "middleware"];
  return (
    <Section title="Middleware" description="Each request to the model passes down this list, and its reply back up.">
      <Control bare field={declared(path)} path={path} />
    </Section>
  );
}

export function AboutSection() {
  return (
    <>
      <Section title="About" description="What the app is called, and what it is for.">
        <Fields schema={declared(["app"]).schema} path={["app"]} omit={["app_id"]} common={["name", "description"]} />
      </Section>
      <Section title="Chat" description={declared(["ui"]).description}>
        <Fields schema={declared(["ui"]).schema} path={["ui"]} />
      </Section>
      <Section title="Variables" description={declared(["dev", "variables"]).description}>
        <Control bare field={declared(["dev", "variables"])} path={["dev", "variables"]} />
      </Section>
    </>
  );
}
