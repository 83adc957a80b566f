import { useRouter } from "next/navigation";
import { startExampleAction } from "@/app/actions/apps";
import { useAction } from "@/components/data/use-action";
import { appsKey } from "./queries";

/**
 * Opens a chat with an example, or its Connect page if it has no agent. `starting` is the example's id until the new
 * page has loaded.
 */
export function useStartExample() {
  const router = useRouter();
  const { mutate, isPending, isSuccess, variables } = useAction(startExampleAction, {
    invalidates: [appsKey],
    onSuccess: ({ sessionId }, appId) => router.push(sessionId ? `/sessions/${sessionId}` : `/apps/${appId}/connect`),
  });
  return { start: mutate, starting: isPending || isSuccess ? variables : undefined };
}
