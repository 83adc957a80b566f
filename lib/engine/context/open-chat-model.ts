import type { Brain } from "@/lib/core/spec/brain";
import { meterFor } from "@/lib/engine/usage/meter-for";
import { openModel } from "@/lib/models/open-model";
import { loadApp } from "@/lib/store/apps/app-versions";
import type { Context } from "./context";

/** Opens a model for a chat's requests. An agent that opens a chat with another app still spends its own app's budget. */
export async function openChatModel(brain: Brain, { app, session, secrets }: Context) {
  const { id: sessionId, appId, userId, model: choice, madeByApp } = session;
  const maker = madeByApp && madeByApp !== appId ? await loadApp(madeByApp) : undefined;
  return openModel({
    ...{ brain, choice, appId, userId, sessionId },
    meter: meterFor(app, userId, maker?.app),
    fill: secrets.fillText,
    conceal: (text) => secrets.conceal(text),
  });
}
