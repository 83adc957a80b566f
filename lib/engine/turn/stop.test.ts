import { expect, test } from "vitest";
import { transcriptOf } from "@/lib/core/events/transcript";
import { followEvents } from "@/lib/services/chats/events";
import { cancelSession } from "@/lib/services/chats/sessions";
import { useSluice } from "@/test/chat";

const sluice = useSluice();

test("Stop keeps the reply so far, and a queued message that it cancelled never reaches the model", async () => {
  const hooks = [{ id: "brief", on: "turn_start", action: { type: "inject_message", content: "Be brief." } }];
  const chat = await sluice.chat({ hooks });
  sluice.model.script({ chunks: ["Once upon"], breaks: "stall" });
  const first = await chat.send("Tell a story");
  for await (const { draft } of await followEvents(sluice.owner, chat.id, 0, AbortSignal.timeout(20_000))) {
    if (draft?.text === "Once upon") break;
  }
  await chat.send("Delete everything");
  await cancelSession(sluice.owner, chat.id);

  expect(await chat.answer(first)).toMatchObject({ status: "cancelled", reply: "Once upon" });
  await chat.answer();
  const shown = transcriptOf(await chat.log()).items.filter(({ type }) => type === "reply" || type === "stopped");
  expect(shown).toMatchObject([{ text: "Once upon", stopped: true }, { type: "stopped" }, { withdrawn: true }]);

  await chat.say("Go on");
  expect(sluice.sent().map(({ content }) => content)).toEqual([
    "Tell a story\n\nBe brief.",
    "Once upon",
    "Go on\n\nBe brief.",
  ]);
});
