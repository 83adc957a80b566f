"use client";

import { z } from "zod";
import { Fields } from "@/components/forms/fields";
import { useForm } from "@/components/forms/form-context";
import { AddKey, withKeyRenamed } from "@/components/forms/map-control";
import { TextControl } from "@/components/forms/text-control";
import { usePipelineEditor } from "@/components/pipeline-editor/use-pipeline-editor";
import { Message } from "@/components/ui/code";
import { isObject } from "@/lib/core/json";
import { inputSchema } from "@/lib/core/spec/pipeline/inputs";
import { followInput } from "@/lib/core/spec/pipeline-graph/step-gestures";
import { NamedRow } from "./named-row";

const help = "Run now asks for these, and a webhook or a hook sends them. Steps read them as `{{inputs.NAME}}`.";
const plainText = z.string();

/** The form for a pipeline's inputs. Renaming an input also updates the steps that read it. */
export function InputsForm() {
  const form = useForm();
  const pipeline = usePipelineEditor((state) => state.pipeline);
  const written = form.valueAt(["inputs"]);
  const inputs = Object.entries(pipeline.inputs ?? {});
  const names = inputs.map(([name]) => name);

  function rename(from: string, to: string) {
    if (isObject(written)) form.set(["inputs"], withKeyRenamed(written, from, to), followInput(pipeline, from, to));
  }

  return (
    <>
      <p className="text-muted text-xs leading-5">
        <Message text={help} />
      </p>
      {inputs.map(([name, { type }]) => (
        <div key={name} className="card bg-panel/60 p-2.5">
          <NamedRow
            name={name}
            taken={names}
            type={type}
            onRename={(to) => rename(name, to)}
            onRetype={(next) => form.set(["inputs", name, "type"], next)}
            onRemove={() => form.set(names.length > 1 ? ["inputs", name] : ["inputs"], undefined)}
          >
            <Fields
              schema={inputSchema}
              path={["inputs", name]}
              omit={["type"]}
              controls={{
                default: ({ field, path }) => (
                  <TextControl
                    field={{ ...field, description: "", schema: type === "string" ? plainText : field.schema }}
                    path={path}
                    placeholder="None, so a run must give it"
                  />
                ),
                description: ({ field, path }) => <TextControl field={{ ...field, description: "" }} path={path} />,
              }}
            />
          </NamedRow>
        </div>
      ))}
      <AddKey label="Add an input" taken={names} onAdd={(name) => form.set(["inputs", name], { type: "string" })} />
    </>
  );
}
