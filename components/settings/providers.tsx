"use client";

import { toast } from "sonner";
import { deleteProviderAction, saveProviderAction } from "@/app/actions/contact";
import type { SavedProviders } from "@/app/api/responses";
import { Loaded } from "@/components/data/loaded";
import { useAction } from "@/components/data/use-action";
import { useJson } from "@/components/data/use-json";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { Confirm } from "@/components/ui/confirm";
import { Notice } from "@/components/ui/notice";
import { Section } from "@/components/ui/page-header";
import { type ProviderKind, providerKinds, type SavedProvider } from "@/lib/core/contact";
import { ContactForm, contactKey } from "./contact-form";
import { providerForms } from "./provider-forms";

interface ProviderProps {
  kind: ProviderKind;
  saved: SavedProvider | null;
  /** The server in `SMTP_URL`, which is used while none is saved. */
  environmentMail: SavedProviders["environmentMail"];
}

export function ContactProviderSettings() {
  const query = useJson<SavedProviders>(contactKey, "/api/v1/contact/providers");
  return (
    <Loaded query={query}>
      {(saved) =>
        providerKinds.map((kind) => (
          <Provider
            key={kind}
            kind={kind}
            saved={saved[kind]}
            environmentMail={kind === "mail" ? saved.environmentMail : null}
          />
        ))
      }
    </Loaded>
  );
}

function Provider({ kind, saved, environmentMail }: ProviderProps) {
  const { title, subject, description, fields, test } = providerForms[kind];
  const isSetUp = Boolean(saved ?? environmentMail);
  const remove = useAction(deleteProviderAction, {
    invalidates: [contactKey],
    onSuccess: () => toast.success(`Removed ${subject}`),
  });
  const secretField = {
    type: "password",
    autoComplete: "new-password",
    placeholder: saved?.secret === "saved" ? "Saved. Type to replace it." : undefined,
  };
  return (
    <Section
      title={
        <span className="flex items-center gap-2">
          {title} <Badge tone={isSetUp ? "success" : "neutral"}>{isSetUp ? "Set up" : "Not set up"}</Badge>
        </span>
      }
      description={description}
    >
      <ContactForm
        subject={subject}
        fields={fields.map((field) => (field.name === "secret" ? { ...field, ...secretField } : field))}
        saved={{ ...saved, secret: "" }}
        onSave={(form) => saveProviderAction({ kind, form })}
        tests={[{ ...test, disabled: !isSetUp }]}
        notice={
          saved?.secret === "unreadable" ? (
            <Notice tone="warning">The saved secret was encrypted with another `SLUICE_SECRET`. Enter it again.</Notice>
          ) : (
            !saved &&
            environmentMail && (
              <Notice>{`Mail goes through \`${environmentMail.host}\` from \`${environmentMail.from}\`, as \`SMTP_URL\` says. A server saved here takes its place.`}</Notice>
            )
          )
        }
        aside={
          saved && (
            <Confirm
              trigger={
                <Button variant="ghost" className="mr-auto">
                  Remove
                </Button>
              }
              title={`Remove ${subject}?`}
              description={environmentMail ? "Mail will go through SMTP_URL instead." : "Steps that need it will fail."}
              confirmLabel="Remove"
              onConfirm={() => remove.mutate(kind)}
            />
          )
        }
      />
    </Section>
  );
}
