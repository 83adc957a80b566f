"use client";

import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { SwitchControl } from "@/components/forms/choice-controls";
import { Fields } from "@/components/forms/fields";
import { redactionSchema } from "@/lib/core/spec/redaction";
import { Section } from "./section";

export function SecretsSection() {
  const settings = useAppEditor((state) => state.app.security.redact_secrets);
  return (
    <Section
      title="Secrets"
      description="Keep secrets out of the audit log and away from the model. Tools still get their real arguments."
    >
      <Fields
        schema={redactionSchema}
        path={["security", "redact_secrets"]}
        common={["enabled", "patterns", "except"]}
        defaults={{ enabled: settings !== undefined }}
        // An empty block means on and no block means off, so the switch always writes its value.
        controls={{ enabled: (props) => <SwitchControl {...props} field={{ ...props.field, required: true }} /> }}
      />
    </Section>
  );
}
