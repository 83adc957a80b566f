import type { Occurrence } from "./recording";

/** Merges streams' occurrences in the order of time, since a cooldown spans them. Ties go to the earlier stream. */
export function timelineOf(streams: Occurrence[][]): Occurrence[] {
  // Each occurrence is sorted by the latest time in its stream so far, so a clock that went back can't reorder a
  // stream.
  const timed = streams.flatMap((occurrences) => {
    let time = 0;
    return occurrences.map((occurrence) => {
      time = Math.max(time, occurrence.facts.now);
      return { time, occurrence };
    });
  });
  const latest = new Map<string, Occurrence>();
  return timed
    .sort((a, b) => a.time - b.time)
    .map(({ occurrence }) => {
      latest.set(occurrence.sessionId, occurrence);
      const inChat = occurrence.run?.byAgent && latest.get(occurrence.run.chatId);
      if (inChat) copyChatFacts(inChat, occurrence);
      return occurrence;
    });
}

/**
 * Copies the chat's facts to an occurrence in a pipeline that its agent started. Conditions and rules there read the
 * chat, which the run's own events don't record.
 */
function copyChatFacts(inChat: Occurrence, inRun: Occurrence): void {
  const { counts, recentMessages } = inChat.facts;
  Object.assign(inRun.facts, { recentMessages }, !inRun.facts.fromPlan && { counts });
  if (inRun.type !== "asked") return;
  inRun.call.text = "call" in inChat ? inChat.call.text : "";
  for (const facts of Object.values(inRun.call.planned)) facts.recentMessages = recentMessages;
}
