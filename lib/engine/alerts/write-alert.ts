import { keyOf } from "@/lib/core/audit/entry";
import { limits } from "@/lib/core/limits";
import { Redactor } from "@/lib/core/secrets/redactor";
import { counted, excerpt } from "@/lib/core/text";
import { settings } from "@/lib/host/settings";
import type { FailureGroup } from "@/lib/store/alerts/unreported-failures";

const longestError = 500;

/** The log has each app's own redaction. An alert leaves the server, so it is redacted even where an app asks for none. */
const redactor = new Redactor();

/** The body of a webhook. A mail has its `subject` and `text`. */
export function writeAlert(id: string, groups: FailureGroup[]) {
  const { publicUrl } = settings();
  const failures = groups.slice(0, limits.alertGroups).map((group) => ({
    kind: group.kind,
    appId: group.appId,
    name: redactor.redact(group.name),
    count: group.count,
    at: group.at.toISOString(),
    error: excerpt(redactor.redact(group.error ?? ""), longestError),
    url: `${publicUrl}/audit?${new URLSearchParams({ entry: keyOf(group) })}`,
  }));

  const countOf = (kind: FailureGroup["kind"]) =>
    groups.reduce((sum, group) => sum + (group.kind === kind ? group.count : 0), 0);
  const [hookActions, runs] = [countOf("hook"), countOf("run")];
  const totals = [hookActions > 0 && counted(hookActions, "hook action"), runs > 0 && counted(runs, "run")];
  const subject = `Sluice: ${totals.filter(Boolean).join(" and ")} failed`;

  const paragraphs = failures.map(({ kind, appId, name, count, at, error, url }) => {
    const what = `The ${kind === "hook" ? "hook" : "pipeline"} "${name}"${appId ? ` in ${appId}` : ""}`;
    const when = count === 1 ? `at ${at}` : `${counted(count, "time")}, last at ${at}`;
    return `${what} failed ${when}:\n${error}\n${url}`;
  });
  const unlisted = groups.length - failures.length;
  if (unlisted > 0) paragraphs.push(`${unlisted} more failed too: ${publicUrl}/audit?outcome=failed`);
  return { id, subject, text: [subject, ...paragraphs].join("\n\n"), hookActions, runs, failures };
}

export type Alert = ReturnType<typeof writeAlert>;
