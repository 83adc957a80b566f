import { expect, test } from "vitest";
import { StreamState } from "@/lib/core/events/stream-state";
import { auditEntryOf } from "./entry-of-event";

test("an outside agent's stop is listed as a turn, unless a hook sent the agent back", () => {
  const state = new StreamState();
  state.apply({ type: "session.created", data: { appId: "app", userId: "user", client: "claude-code" } });
  state.apply({ type: "client.asked", data: { type: "stop", requestId: "req", text: "Fixed.", appVersion: 1 } });
  const listed = (answer) => auditEntryOf({ type: "client.answered", data: { requestId: "req", ...answer } }, state);

  expect(listed({ endsTurn: true })).toMatchObject({ kind: "turn", outcome: "succeeded", text: "Fixed." });
  expect(listed({ sentBack: "Run the tests." })).toBeUndefined();
});
