"use client";

import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { Fields } from "@/components/forms/fields";
import { type ControlProps, useForm } from "@/components/forms/form-context";
import { Labelled } from "@/components/forms/labelled";
import { MenuTrigger } from "@/components/forms/menu-trigger";
import { SearchMenu } from "@/components/forms/search-menu";
import { useCredentials } from "@/components/settings/credential-queries";
import { Code } from "@/components/ui/code";
import { Link } from "@/components/ui/link";
import { Select } from "@/components/ui/select";
import { providerId, providers } from "@/lib/core/catalog/providers";
import { asText, isObject } from "@/lib/core/json";

const builtIn = [
  { value: "default", label: "Default model", description: "The one chosen in Settings." },
  { value: "demo", label: "Demo", description: "Scripted, and needs no key." },
];
const choices = [...builtIn, ...providers.map(({ id, name }) => ({ value: id, label: name }))];
/** The option for naming no credential. It can't clash with a credential's name, which never has a space. */
const byProvider = "by provider";

export function BrainForm({ field, path }: ControlProps) {
  const form = useForm();
  const provider = asText(form.valueAt([...path, "provider"]) ?? "");
  const isBuiltIn = builtIn.some(({ value }) => value === provider);
  return (
    <Fields
      schema={field.schema}
      path={path}
      common={isBuiltIn ? ["provider"] : ["provider", "model", "credential"]}
      moreLabel="Model options"
      controls={{
        provider: (props) => <ProviderControl {...props} provider={provider} />,
        credential: (props) => <CredentialControl {...props} />,
      }}
    />
  );
}

function ProviderControl({ field, path, provider }: ControlProps & { provider: string }) {
  const form = useForm();
  const chosen = choices.find(({ value }) => value === providerId(provider));
  const description =
    builtIn.find(({ value }) => value === provider)?.description ??
    (chosen ? "Who runs the model." : "An OpenAI-compatible server. Give its address under Connection.");
  return (
    <Labelled field={{ ...field, description }} path={path}>
      <SearchMenu
        label="Search providers"
        trigger={<MenuTrigger placeholder="Choose one">{chosen?.label ?? provider}</MenuTrigger>}
        choices={choices.map((choice) => ({ ...choice, isChosen: choice === chosen }))}
        onPick={(picked) => form.set(path, picked)}
        asTyped={(name) => (
          <>
            Another server, named <Code>{name}</Code>
          </>
        )}
      />
    </Labelled>
  );
}

function CredentialControl({ field, path }: ControlProps) {
  const form = useForm();
  const appId = useAppEditor((state) => state.appId);
  const saved = useCredentials().data?.credentials.filter((each) => !each.appId || each.appId === appId) ?? [];
  const written = form.valueAt(path);
  const current = isObject(written) ? written.ref : written;
  const names = new Set([...saved.map(({ name }) => name), ...(current ? [asText(current)] : [])]);
  return (
    <Labelled field={field} path={path}>
      <div className="flex items-center gap-3">
        <Select
          value={current ? asText(current) : byProvider}
          onValueChange={(name) => form.set(path, name === byProvider ? undefined : name)}
          options={[
            { value: byProvider, label: "The one saved for this provider, if any" },
            ...[...names].map((name) => ({ value: name, label: name })),
          ]}
        />
        <Link href="/settings/credentials" target="_blank" className="link shrink-0">
          Manage credentials
        </Link>
      </div>
    </Labelled>
  );
}
