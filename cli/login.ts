import { createLoginLink } from "@/lib/services/accounts/owner";
import { withRunningServer } from "./running-server";

export async function login(): Promise<void> {
  console.log(await withRunningServer(createLoginLink));
}
