import type { Occurrence } from "./recording";

/** Merges streams' occurrences in the order of time, since a cooldown spans them. Ties go to the earlier stream. */
export function timelineOf(streams: Occurrence[][]): Occurrence[] {
  // Each takes the latest time of its stream so far, so that a stream keeps its own order whatever its clocks said.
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
      if (inChat) seeThrough(inChat, occurrence);
      return occurrence;
    });
}

/** In an agent's pipeline, conditions and rules read the agent's chat, of which the run's own events say nothing. */
function seeThrough(inChat: Occurrence, inRun: Occurrence): void {
  const { counts, recentMessages } = inChat.facts;
  Object.assign(inRun.facts, { recentMessages }, !inRun.facts.fromPlan && { counts });
  if (inRun.type !== "asked") return;
  inRun.call.text = "call" in inChat ? inChat.call.text : "";
  for (const facts of Object.values(inRun.call.planned)) facts.recentMessages = recentMessages;
}
