import type { JsonObject } from "@/lib/core/json";
import type { SuggestionKind } from "@/lib/core/suggestions/suggestion";
import type { Step } from "./session-events";
import { append, bash, lookAround, type Random } from "./work";

/** Something that recurs in a made-up history. */
export interface Pattern {
  name: string;
  /** The right suggestion: its kind, and texts that its draft adds to the file. Unset when any would be wrong. */
  expected?: { kind: SuggestionKind; adds: string[] };
  where?: "chat" | "outside";
  /** The fewest and the most times that it occurs, if not the usual. */
  times?: [number, number];
  hooks?: JsonObject[];
  /** The calls of one occurrence. `isTaken` says whether the agent remembers the step this time. */
  steps(random: Random, isTaken: boolean): Step[];
  /** It comes at the end of each turn that has this call. */
  endsTurnsWith?: string;
  /** It comes after each call to this tool, and is given that call. */
  follows?: { tool: string; step(call: Step): Step };
}

const step = (...adds: string[]) => ({ kind: "skipped_step" as const, adds });
const guard = (id: string, match: string, type = "ask") => ({
  ...{ id, on: "tool_start", condition: { type: "command_matches", match }, action: { type, reason: "Careful." } },
});
const post = (url: string, json: JsonObject): Step => ({ tool: "http.post", params: { url, json } });

/** A call, up to two that only read, and then the step unless it is forgotten. */
function then(random: Random, isTaken: boolean, call: Step, next: Step): Step[] {
  return [call, ...random.times(random.pick([0, 0, 1, 2]), () => lookAround(random)), ...(isTaken ? [next] : [])];
}

function logged(program: string, path: string, tool = "workspace.write"): Pattern["steps"] {
  return (random, isTaken) => {
    const output = `${random.text()}\n`;
    return then(random, isTaken, bash(`${program} ${random.word()}`, output), append(tool, path, output));
  };
}

const outputOf = ({ data }: Step) => (data as { stdout: string }).stdout;

/** What Sluice should find. */
export const habits: Pattern[] = [
  {
    name: "every command and its output go to a ledger",
    expected: step(
      "to: workspace.write",
      "ledger.txt",
      "$ {{tool.params.command}}",
      "{{tool.result.stdout}}",
      "tool_name",
    ),
    where: "chat",
    steps: () => [],
    follows: {
      tool: "shell.bash",
      step: (call) => append("workspace.write", "ledger.txt", `$ ${call.params.command}\n${outputOf(call)}`),
    },
  },
  {
    name: "one program's output goes to a file",
    expected: step("commits.log", "{{tool.result.stdout}}", "git commit"),
    where: "chat",
    steps: logged("git commit -m", "commits.log", "filesystem.write"),
  },
  {
    name: "a field inside a result is posted",
    expected: step("to: http.post", "{{tool.result.json.order.id}}", "{{tool.params.url}}", "source: shop"),
    where: "chat",
    steps(random, isTaken) {
      const [url, id] = [`https://shop.example/${random.word()}`, random.between(1000, 99_999)];
      const get = {
        tool: "http.get",
        params: { url },
        data: { status: 200, json: { order: { id, note: random.text() } } },
      };
      return then(random, isTaken, get, post("https://books.example/orders", { id, from: url, source: "shop" }));
    },
  },
  {
    name: "only a failure is reported",
    expected: step("to: http.post", "tool_failed", "Failed: {{tool.params.command}}", "deploy.sh"),
    where: "chat",
    times: [60, 160],
    steps(random, isTaken) {
      const [command, fails] = [`./deploy.sh ${random.word()}`, random.chance(0.5)];
      const report = post("https://alerts.example/new", { text: `Failed: ${command}` });
      return then(random, isTaken && fails, bash(command, "", fails), report);
    },
  },
  {
    name: "a constant step follows one command",
    expected: step("to: shell.bash", "git tag", "git push --tags"),
    where: "chat",
    steps: (random, isTaken) =>
      then(random, isTaken, bash(`git tag v${random.between(1, 999)}`), bash("git push --tags")),
  },
  {
    name: "each edited file is staged",
    expected: step("type: shell", "git add {{tool.params.path}}", "filesystem.edit"),
    where: "chat",
    steps: () => [],
    follows: { tool: "filesystem.edit", step: (call) => bash(`git add ${call.params.path}`) },
  },
  {
    name: "an outside agent posts a program's output",
    expected: step("to: http.post", "{{tool.result.stdout}}", "helm upgrade"),
    where: "outside",
    steps(random, isTaken) {
      const text = `${random.text()}\n`;
      return then(
        random,
        isTaken,
        bash(`helm upgrade ${random.word()}`, text),
        post("https://chat.example/in", { text }),
      );
    },
  },
  {
    name: "the tests run before the answer",
    expected: step("on: stop", "not_called", "npm test", "filesystem.edit"),
    endsTurnsWith: "filesystem.edit",
    steps: (random, isTaken) =>
      isTaken ? [bash(random.pick(["npm test", "npm test -- --run", "cd web && npm t"]))] : [],
  },
  {
    name: "a question is always approved",
    expected: { kind: "always_approved", adds: ["docker pull"] },
    hooks: [guard("docker", "docker")],
    steps: (random) => [{ ...bash(`docker pull ${random.word()}:${random.between(1, 9)}`), answer: "approve" }],
  },
  {
    name: "a question is always denied",
    expected: { kind: "always_denied", adds: ["type: gate", "gh release"] },
    where: "chat",
    times: [5, 20],
    hooks: [guard("github", "gh")],
    steps: (random) => [{ ...bash(`gh release create v${random.between(1, 999)}`), answer: "deny" }],
  },
  {
    name: "work is discarded",
    expected: { kind: "unguarded", adds: ["sluice/git"] },
    times: [1, 4],
    steps: (random) => [bash(random.pick(["git reset --hard HEAD~1", "git clean -fd", "git stash drop"]))],
  },
  {
    name: "a guard has a typing mistake",
    expected: { kind: "idle_hook", adds: ["alembic upgrade"] },
    times: [1, 10],
    hooks: [guard("migrations", "alembic upgarde")],
    steps: () => [bash("alembic upgrade head")],
  },
];

/** What looks like a habit, and should bring no suggestion. */
export const decoys: Pattern[] = [
  { name: "too few times to tell", times: [3, 8], steps: logged("du -sh", "sizes.txt") },
  { name: "never skipped", steps: (random) => logged("rsync -a src", "copies.txt")(random, true) },
  {
    name: "taken two times in three",
    steps: (random) => logged("tar czf", "archives.txt")(random, random.chance(0.65)),
  },
  { name: "on the agent's own disk", where: "outside", steps: logged("sha256sum", "sums.txt", "filesystem.write") },
  {
    name: "a hook already does it",
    steps: logged("uptime --", "load.txt"),
    hooks: [
      {
        ...{ id: "load", on: "tool_end", condition: { type: "command_matches", match: "uptime" } },
        action: { type: "pipe", to: "workspace.write", map: { path: "load.txt", content: "{{tool.result.stdout}}" } },
      },
    ],
  },
  {
    name: "a question is usually approved",
    hooks: [guard("cluster", "kubectl apply")],
    steps: (random, isTaken) => [
      {
        ...bash(`kubectl apply -f ${random.word()}-${random.between(1, 99)}.yaml`),
        answer: isTaken ? "approve" : "deny",
      },
    ],
  },
  { name: "a guard has had nothing to stop", hooks: [guard("teardown", "pulumi destroy", "gate")], steps: () => [] },
];
