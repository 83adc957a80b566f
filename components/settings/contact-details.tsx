"use client";

import { saveContactAction } from "@/app/actions/contact";
import { Loaded } from "@/components/data/loaded";
import { useJson } from "@/components/data/use-json";
import { Link } from "@/components/ui/link";
import { Section } from "@/components/ui/page-header";
import type { ContactDetails } from "@/lib/core/contact";
import { ContactForm, contactKey } from "./contact-form";

export function Contact({ isAdmin }: { isAdmin: boolean }) {
  const query = useJson<ContactDetails & { canMail: boolean; canPhone: boolean }>(contactKey, "/api/v1/contact");
  const lacking = (what: string) => (
    <>
      {what} not set up.{" "}
      {isAdmin ? (
        <Link href="/settings/providers" className="link underline">
          Add a provider
        </Link>
      ) : (
        "Ask an admin."
      )}
    </>
  );
  return (
    <Section title="Contact details" description="Where your agents and pipelines contact you, besides your inbox.">
      <Loaded query={query}>
        {({ email, phone, canMail, canPhone }) => (
          <ContactForm
            subject="your contact details"
            saved={{ email, phone: phone ?? "" }}
            onSave={saveContactAction}
            fields={[
              {
                name: "email",
                label: "Email",
                type: "email",
                autoComplete: "email",
                hint: canMail ? "You also get a mail when a scheduled run fails." : lacking("Mail is"),
              },
              {
                name: "phone",
                label: "Phone",
                type: "tel",
                autoComplete: "tel",
                placeholder: "+1 202 555 0143",
                hint: canPhone ? "With its country code, for texts and calls." : lacking("Texts and calls are"),
              },
            ]}
            tests={[
              { test: "email", label: "Send a test mail", disabled: !canMail },
              { test: "sms", label: "Send a test text", disabled: !canPhone || !phone },
              { test: "call", label: "Make a test call", disabled: !canPhone || !phone },
            ]}
          />
        )}
      </Loaded>
    </Section>
  );
}
