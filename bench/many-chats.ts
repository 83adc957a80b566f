import { execFileSync } from "node:child_process";
import { type Bench, call, openChat, percentile, saveApp } from "./bench";

const chats = 200;
const rounds = 5;
const modelMs = 1000;

/**
 * Many sessions at once on a model that takes a second over each reply. A round runs from one reply to the next, and
 * the first from when its message was stored.
 */
export async function manyChats(bench: Bench) {
  const appId = await saveApp(bench, []);
  for (let warmUp = 0; warmUp < 50; warmUp++) await (await openChat(bench, appId)).say(rounds);
  const opened = [];
  for (let index = 0; index < chats; index++) opened.push(await openChat(bench, appId));

  const residentKiB = () => Number(execFileSync("ps", ["-o", "rss=", "-p", String(bench.server.pid)]));
  let mostKiB = 0;
  const watching = setInterval(() => {
    mostKiB = Math.max(mostKiB, residentKiB());
  }, 250);
  bench.delayMs = modelMs;
  await Promise.all(opened.map((chat) => chat.say(rounds)));
  bench.delayMs = 0;
  clearInterval(watching);

  const roundsMs: number[][] = [];
  for (const { id } of opened) {
    const { events } = await call(bench, "GET", `/sessions/${id}/events`);
    const marks: number[] = events
      .filter(({ type }: { type: string }) => type === "message.queued" || type === "model.replied")
      .map(({ at }: { at: string }) => Date.parse(at));
    roundsMs.push(marks.slice(1).map((at, index) => at - (marks[index] ?? at)));
  }
  const ratioOf = (samples: number[]) => percentile(samples, 0.95) / modelMs;
  return {
    [`${chats} chats at once: a round, 95th percentile ÷ the model's time (target: 1.5 at most)`]: ratioOf(
      roundsMs.flat(),
    ),
    "Of first rounds alone": ratioOf(roundsMs.flatMap((chat) => chat.slice(0, 1))),
    "Of later rounds alone": ratioOf(roundsMs.flatMap((chat) => chat.slice(1))),
    [`${chats} chats at once: the server's memory, MiB`]: mostKiB / 1024,
  };
}
