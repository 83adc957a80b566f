"use client";

import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { choicesOf, SelectControl } from "@/components/forms/choice-controls";
import { Fields } from "@/components/forms/fields";
import { ListControl } from "@/components/forms/list-control";
import { freeName } from "@/lib/core/ids";
import { noProfile, profiles } from "@/lib/core/rules/behavior/profiles";
import { behaviorSchema, profileNames, ruleSchema } from "@/lib/core/spec/behavior";
import { describeFields } from "@/lib/core/spec/describe";
import { declared, Section } from "./section";

const path = ["security", "behavior"];
const builtIn = declared(["rules"], behaviorSchema);
const switches = describeFields(builtIn.schema).flatMap(({ key, type }) => (type === "boolean" ? [key] : []));

export function BehaviorSection() {
  const behavior = useAppEditor((state) => state.app.security.behavior);
  const { rules, thresholds } = behavior?.profile ? profiles[behavior.profile] : noProfile;
  const isOn = (key: string) => rules.some((id) => id === key);
  const ofProfile = {
    ...Object.fromEntries(switches.map((key) => [key, isOn(key)])),
    max_sequential_same_tool: isOn("max_sequential_same_tool") ? thresholds.sameTool : 0,
    max_blind_reads: thresholds.blindReads,
    changes_before_test_reminder: thresholds.untestedChanges,
  };
  const id = freeName("my_rule", behavior?.rule_definitions.map((rule) => rule.id) ?? []);

  return (
    <Section title="Behaviour" description="Rules that check how agents work, and remind, warn or stop them.">
      <Fields
        schema={behaviorSchema}
        path={path}
        common={["profile", "rules", "rule_definitions"]}
        controls={{
          profile: (props) => <SelectControl {...props} choices={choicesOf([...profileNames])} unsetLabel="None" />,
          rules: (props) => (
            <fieldset aria-label={builtIn.title} className="card min-w-0 p-4">
              <Fields
                schema={builtIn.schema}
                path={props.path}
                common={switches}
                defaults={ofProfile}
                moreLabel="Thresholds and tone"
              />
            </fieldset>
          ),
          rule_definitions: (props) => <ListControl {...props} of={ruleSchema} noun="rule" starter={{ id }} />,
        }}
      />
    </Section>
  );
}
