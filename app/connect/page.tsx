import { requireActor } from "@/app/page-guard";
import { ApproveMachine } from "@/components/connect/approve-machine";
import { SignInCard } from "@/components/sign-in/sign-in-card";
import { Message } from "@/components/ui/code";
import { signInRequest } from "@/lib/services/machines/schemas";

export const metadata = { title: "Connect a machine" };

export default async function ConnectMachinePage({ searchParams }: { searchParams: Promise<unknown> }) {
  const { email } = await requireActor();
  const { data: request } = signInRequest.safeParse(await searchParams);
  return request ? (
    <SignInCard title="Connect this machine?">
      <ApproveMachine request={request} email={email} />
    </SignInCard>
  ) : (
    <SignInCard title="This link is incomplete">
      <p className="text-muted">
        <Message text="Open the whole link that `sluice connect` printed." />
      </p>
    </SignInCard>
  );
}
