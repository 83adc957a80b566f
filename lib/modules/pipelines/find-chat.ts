import type { pipelines } from "@/lib/core/catalog/pipelines";
import { SluiceError } from "@/lib/core/errors";
import { storable } from "@/lib/core/text";
import type { ToolContext } from "@/lib/modules/module";
import { assistantAppId, isBareAssistant } from "./built-in-apps";

type Context = ToolContext<typeof pipelines>;

/** The apps whose chats an agent may use. A person may use all of theirs. */
function allowedAppsOf({ origin, session, config }: Context): string[] | undefined {
  return origin.byPerson ? undefined : [session.appId, ...config.apps];
}

export async function assertAppAllowed(appId: string, context: Context): Promise<void> {
  if (allowedAppsOf(context)?.includes(appId) !== false || (await isBareAssistant(context.db, appId))) return;
  const advice = "List it in tools.modules.pipelines.config.apps.";
  throw new SluiceError("forbidden", `This app can't use agents of ${appId}. ${advice}`);
}

export async function findChat(written: string, context: Context) {
  const named = storable(written);
  // Every run of a pipeline may create a chat with the same name, so in a step the name means that run's own chat.
  const nameOrId = context.origin.step?.chatNamed(named) ?? named;
  const { db, session } = context;
  const apps = allowedAppsOf(context);
  // An accent may be typed as one character and saved as two.
  const spellings = [nameOrId, nameOrId.normalize("NFC"), nameOrId.normalize("NFD")];
  const found = await db.session.findMany({
    where: {
      userId: session.userId,
      deletedAt: null,
      AND: [
        { OR: [{ id: nameOrId }, { name: { in: spellings, mode: "insensitive" } }] },
        apps ? { OR: [{ appId: { in: apps } }, { appId: assistantAppId, madeByApp: session.appId }] } : {},
      ],
    },
    orderBy: { createdAt: "desc" },
    take: 5,
  });
  const [only, ...others] = found;
  if (!only) {
    const reach = apps
      ? ` among the chats of ${apps.join(", ")}. Other apps go in tools.modules.pipelines.config.apps`
      : "";
    throw new SluiceError("not_found", `There is no chat with the name or id "${nameOrId}"${reach}.`);
  }
  if (others.length > 0) {
    const ids = found.map(({ id }) => id).join(", ");
    throw new SluiceError("conflict", `Several chats are named "${nameOrId}". Use an id: ${ids}.`);
  }
  await assertAppAllowed(only.appId, context);
  return only;
}
