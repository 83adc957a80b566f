"use client";

import { Fields } from "@/components/forms/fields";
import { useForm } from "@/components/forms/form-context";
import { SecretControl } from "@/components/forms/secret-control";
import { TextControl } from "@/components/forms/text-control";
import { usePipelineEditor } from "@/components/pipeline-editor/use-pipeline-editor";
import { webhookChecks } from "@/components/pipeline-editor/webhook-checks";
import { CopyLine, Message } from "@/components/ui/code";
import { Field } from "@/components/ui/field";
import { Notice } from "@/components/ui/notice";
import { Select } from "@/components/ui/select";
import { checkOfWebhook, exampleRequest } from "@/lib/core/catalog/inbound-check";
import { jsonEquals, jsonText } from "@/lib/core/json";
import type { Inputs } from "@/lib/core/spec/pipeline/inputs";
import { type Webhook, webhookSchema } from "@/lib/core/spec/pipeline/webhook";
import { readUnchecked } from "@/lib/core/spec/pipeline-graph/read-unchecked";

const path = ["trigger", "webhook"];
const options = [
  { value: "off", label: "No", description: "Requests start no runs." },
  ...Object.entries(webhookChecks).map(([value, words]) => ({ value, ...words })),
];
const keysOf = { api_key: ["api_key"], signature: ["signature_secret", "signature_header"], none: [] };

/** Whether a request starts a run, and what it must hold. `url` is the address, once the pipeline has been saved. */
export function WebhookForm({ url }: { url: string | undefined }) {
  const form = useForm();
  const { trigger, inputs } = usePipelineEditor((state) => state.pipeline);
  const webhook = trigger?.webhook;
  const check = webhook && checkOfWebhook(webhook).name;
  const shown: string[] = check ? keysOf[check] : [];

  return (
    <>
      <Field label="Takes requests">
        <Select
          value={check ?? "off"}
          options={options}
          onValueChange={(next) =>
            next === "off" ? form.set(["trigger"], undefined) : form.set([...path, "auth"], next)
          }
        />
      </Field>
      {webhook && (
        <>
          <Fields
            schema={webhookSchema}
            path={path}
            common={shown}
            omit={Object.keys(webhookSchema.shape).filter((key) => !shown.includes(key))}
            controls={{
              api_key: (props) => <SecretControl {...props} />,
              signature_secret: (props) => <SecretControl {...props} />,
              signature_header: (props) => <TextControl {...props} placeholder="X-Signature-256" />,
            }}
          />
          <hr />
          {url ? (
            <Request url={url} webhook={webhook} inputs={inputs} />
          ) : (
            <Notice>Save the pipeline to get its address.</Notice>
          )}
        </>
      )}
    </>
  );
}

const exampleValues = { string: "text", number: 1, boolean: true, array: ["a", "b"], object: {} };

function Request({ url, webhook, inputs = {} }: { url: string; webhook: Webhook; inputs: Inputs | undefined }) {
  const savedText = usePipelineEditor(({ base }) => base.text);
  const isSaved = jsonEquals(readUnchecked(savedText)?.trigger?.webhook, webhook);
  const check = checkOfWebhook(webhook);
  const body = Object.fromEntries(Object.entries(inputs).map(([name, { type }]) => [name, exampleValues[type]]));
  const command = exampleRequest(url, check, jsonText(body).replaceAll("'", "\\u0027"));
  const text = `POST the inputs as JSON. ${check.instructions} A request that repeats an \`Idempotency-Key\` gets the same run.`;

  return (
    <section aria-label="What a sender must send" className="flex flex-col gap-1.5">
      {!isSaved && <Notice className="mb-2">These settings apply once you save.</Notice>}
      <h3 className="font-medium">Address</h3>
      <CopyLine text={url} label="Copy the address" />
      <p className="wrap-anywhere my-1 text-muted text-xs leading-5">
        <Message text={text} />
      </p>
      {command && <CopyLine text={command} label="Copy the example request" />}
    </section>
  );
}
