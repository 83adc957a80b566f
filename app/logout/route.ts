import { redirectWithCookies } from "@/app/api/cookie-responses";
import { route } from "@/app/api/route-handler";
import { signOut } from "@/lib/services/accounts/auth";

export const POST = route({}, async ({ request }) => redirectWithCookies("/login", await signOut(request.headers)));
