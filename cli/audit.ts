import { checkHeads } from "@/lib/store/audit/check-heads";
import { resetSending } from "@/lib/store/audit/sender";
import { verifyChain } from "@/lib/store/log/verify";
import { readHeads } from "./read-heads";
import { withRunningServer } from "./running-server";

const format = (count: number) => count.toLocaleString("en");

export function verify({ against }: { against?: string[] }): Promise<void> {
  return withRunningServer(async () => {
    // The chain is verified second, so that it covers every erasure that the comparison has relied on.
    const matches = against ? await compareWith(against) : true;
    const { entries, firstBad } = await verifyChain();
    const isWhole = matches
      ? `All ${format(entries)} entries are as they were written.`
      : `The chain of the ${format(entries)} entries that the database has now is unbroken.`;
    console.log(firstBad?.message ?? isWhole);
    process.exitCode = firstBad || !matches ? 1 : 0;
  });
}

/** Prints how the database compares with the chain heads in these files. Returns true if it finds no problem. */
async function compareWith(files: string[]): Promise<boolean> {
  const unreadable = { count: 0, first: "" };
  const { matched, erased, problems } = await checkHeads(
    readHeads(files, (place) => {
      unreadable.count += 1;
      unreadable.first ||= place;
    }),
  );
  if (unreadable.count > 0) {
    problems.push(`Lines with no readable chain head: ${format(unreadable.count)}. The first is ${unreadable.first}.`);
  }
  for (const problem of problems) console.log(problem);
  console.log(`Chain heads that match: ${format(matched)}. Of streams whose erasure is recorded: ${format(erased)}.`);
  return problems.length === 0;
}

export async function resetStream(): Promise<void> {
  const dropped = await withRunningServer(resetSending);
  console.log("The audit stream is reset. Any process that has SLUICE_AUDIT_URL sends the log from its beginning.");
  if (dropped > 0) console.log(`Erased entries that had not been sent, and now never will be: ${format(dropped)}.`);
}
