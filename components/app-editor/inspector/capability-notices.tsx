"use client";

import { useAppEditor } from "@/components/app-editor/use-app-editor";
import { useForm } from "@/components/forms/form-context";
import { Button } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { splitToolId, type ToolDeclaration } from "@/lib/core/catalog/tool";
import { bareReason } from "@/lib/core/events/words";
import { allowForHook, setPolicy, turnOnModule, worstVerdict } from "@/lib/core/forms/permissions";
import type { AccessVerdict } from "@/lib/core/rules/capability-gates";
import type { Agent } from "@/lib/core/spec/agent";
import { actingAgents } from "@/lib/core/spec/app";

interface NoticeProps {
  tool: ToolDeclaration;
  agents: Agent[];
}

/** A verdict's reason, without the capability gate's code and the advice on YAML, which a form's user has no use for. */
export function plainReason(verdict: AccessVerdict): string {
  if (verdict.type === "allowed") return "";
  return bareReason(verdict.reason).replace(/ Add it to tools\.capabilities\.grant\.$/, "");
}

/** Says what would keep a hook from calling the tool, and offers a button that permits the call. */
export function DestinationNotice({ tool, agents }: NoticeProps) {
  const form = useForm();
  const app = useAppEditor((state) => state.app);
  const tools = useAppEditor((state) => state.tools);
  const isPack = useAppEditor((state) => Boolean(state.packName));
  const own = actingAgents(app).filter(({ id }) => agents.some((agent) => agent.id === id));
  const verdict = worstVerdict(app, own, tool, "hook");
  const isOff = turnOnModule(app, tool).length > 0;
  if (isPack || (verdict.type === "allowed" && !isOff)) return null;

  return (
    <Notice
      tone="warning"
      title={verdict.type === "ask" && !isOff ? "Each call would wait for a person" : "This call would be refused"}
    >
      <p className="text-xs">{isOff ? `The ${splitToolId(tool.id).module} module is off.` : plainReason(verdict)}</p>
      <Button size="sm" className="mt-2" onClick={() => form.edit(allowForHook({ app, tools }, own, tool))}>
        Allow {tool.id}
      </Button>
    </Notice>
  );
}

/** Warns that a hook can never fire, because the capability gates refuse the tool that it matches. */
export function UnreachableNotice({ tool, agents }: NoticeProps) {
  const form = useForm();
  const app = useAppEditor((state) => state.app);
  const tools = useAppEditor((state) => state.tools);
  const verdict = worstVerdict(
    app,
    agents.map((agent) => ({ ...agent, modules: [] })),
    tool,
    "hook",
  );
  if (verdict.type !== "refused") return null;

  return (
    <Notice tone="warning" title="This tool never runs, so the hook won't fire">
      <p className="text-xs">{plainReason(verdict)}</p>
      <Button size="sm" className="mt-2" onClick={() => form.edit(setPolicy({ app, tools }, tool, "grant"))}>
        Allow {tool.id}
      </Button>
    </Notice>
  );
}
