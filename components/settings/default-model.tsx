"use client";

import type { SavedModel } from "@/app/api/responses";
import { Loaded } from "@/components/data/loaded";
import { useJson } from "@/components/data/use-json";
import { Code } from "@/components/ui/code";
import { Section } from "@/components/ui/page-header";
import { defaultModelKey, ModelForm } from "./model-form";

export function DefaultModel() {
  const query = useJson<{ defaultModel: SavedModel | null }>(defaultModelKey, "/api/v1/default-model");
  return (
    <Section
      title="Default model"
      description={
        <>
          Apps name it as <Code>provider: default</Code>, and any chat can be started on it.
        </>
      }
    >
      <Loaded query={query}>{({ defaultModel }) => <ModelForm saved={defaultModel} />}</Loaded>
    </Section>
  );
}
