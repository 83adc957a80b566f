"use client";

import { approveMachineAction } from "@/app/actions/machines";
import { useAction } from "@/components/data/use-action";
import { Button, LinkButton } from "@/components/ui/button";
import { Code } from "@/components/ui/code";
import { Notice } from "@/components/ui/notice";
import { signInCodeOf } from "@/lib/core/local/policy";

interface ApproveMachineProps {
  request: { app: string; machine: string; hash: string; ending: string };
  email: string;
}

export function ApproveMachine({ request, email }: ApproveMachineProps) {
  const approve = useAction(approveMachineAction, { onError: "inline" });
  if (approve.isSuccess) {
    return (
      <>
        <Notice tone="success" title="Approved">
          Go back to the terminal, where <Code>sluice connect</Code> now finishes.
        </Notice>
        <LinkButton href={`/apps/${request.app}/connect`}>See the app's machines</LinkButton>
      </>
    );
  }
  return (
    <>
      <p className="wrap-anywhere text-muted">
        <span className="font-medium text-ink">{request.machine}</span> asks to read the hooks of{" "}
        <span className="font-medium text-ink">{request.app}</span>, and to send it an agent's events as {email}.
      </p>
      <p className="rounded-md border bg-panel py-3 text-center font-mono text-xl tracking-widest">
        {signInCodeOf(request.hash)}
      </p>
      <p className="text-muted">
        Approve only if you have just run <Code>sluice connect</Code> and it shows this code.
      </p>
      {approve.error && <Notice tone="danger">{approve.error.message}</Notice>}
      <Button variant="primary" loading={approve.isPending} onClick={() => approve.mutate(request)}>
        Approve
      </Button>
      <LinkButton href="/">Cancel</LinkButton>
    </>
  );
}
