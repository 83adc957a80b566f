import { signInAs } from "@/lib/services/accounts/auth";
import { inviteUser } from "@/lib/services/accounts/team";

/** The `Cookie` header of a browser that was sent these `Set-Cookie` lines. */
export const cookieOf = (lines) => lines.map((line) => line.split(";")[0]).join("; ");

/** A user with a signed-in browser, but no password, as hashing one is slow by design. */
export async function addUser(owner, email, role = "member") {
  const { id } = await inviteUser(owner, { email, role });
  return { id, email, role, cookie: cookieOf(await signInAs(id, new Headers())) };
}
