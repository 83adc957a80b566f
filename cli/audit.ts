import { verifyChain } from "@/lib/store/log/verify";
import { withRunningServer } from "./running-server";

export async function verify(): Promise<void> {
  const { entries, firstBad } = await withRunningServer(verifyChain);
  console.log(firstBad?.message ?? `All ${entries.toLocaleString("en")} entries are as they were written.`);
  process.exitCode = firstBad ? 1 : 0;
}
