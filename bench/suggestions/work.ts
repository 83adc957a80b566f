import type { Step } from "./session-events";

/** Numbers from 0 to 1 that depend only on the seed. */
export class Random {
  constructor(private state: number) {}

  next(): number {
    this.state = (this.state + 0x9e3779b9) | 0;
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x21f0aaad);
    const again = Math.imul(mixed ^ (mixed >>> 15), 0x735a2d97);
    return ((again ^ (again >>> 15)) >>> 0) / 2 ** 32;
  }
  chance = (share: number) => this.next() < share;
  between = (low: number, high: number) => low + Math.floor(this.next() * (high - low + 1));
  pick = <Item>(items: Item[]) => items[this.between(0, items.length - 1)] as Item;
  times = <Item>(count: number, make: () => Item) => Array.from({ length: count }, make);
  word = () => this.pick(["cart", "order", "price", "stock", "login", "mail", "report", "search", "tax", "refund"]);
  file = () => `src/${this.word()}/${this.word()}.ts`;
  text = () => `${this.times(this.between(2, 8), this.word).join(" ")} ${this.between(1, 9999)}`;
}

export function bash(command: string, stdout = "", fails = false): Step {
  const data = { stdout, stderr: "", exit_code: fails ? 1 : 0, command, shell: "bash" };
  return { tool: "shell.bash", params: { command }, data, fails };
}

export function append(tool: string, path: string, content: string): Step {
  return { tool, params: { path, content, append: true }, data: { path } };
}

export const read = (random: Random, path = random.file()): Step => ({
  tool: "filesystem.read",
  params: { path },
  data: { path, content: random.times(6, random.text).join("\n") },
});

export const edit = (random: Random, path = random.file()): Step => ({
  tool: "filesystem.edit",
  params: { path, old_string: random.text(), new_string: random.text() },
  data: { path },
});

export function lookAround(random: Random): Step {
  return random.pick([
    () => read(random),
    () => ({ tool: "filesystem.grep", params: { pattern: random.word() }, data: { files: [random.file()] } }),
    () => ({ tool: "filesystem.glob", params: { pattern: "src/**" }, data: { files: [random.file()] } }),
  ])();
}

/** A few calls of ordinary work. Each kind has something that looks like a habit, and none is one that a hook should take. */
export function ordinaryWork(random: Random): Step[] {
  const [path, script] = [random.file(), `tools/${random.word()}.py`];
  const create = { tool: "filesystem.write", params: { path: script, content: random.text() }, data: { path: script } };
  const sometimes = (share: number, step: Step) => (random.chance(share) ? [step] : []);
  return random.pick<() => Step[]>([
    () => [lookAround(random)],
    () => [lookAround(random), lookAround(random)],
    // The second call nearly always follows, and takes a value from the first, but the model has to write or read it.
    () => [read(random, path), ...sometimes(0.92, edit(random, path))],
    () => [create, ...sometimes(0.9, bash(`python ${script}`, `${random.text()}\n`))],
    () => [bash(`grep -rl ${random.word()} src`, `${path}\n`), ...sometimes(0.9, read(random, path))],
    // Frequent calls that never change, which follow anything by chance.
    () => [bash("git status", `modified: ${path}\n`)],
    () => [bash("git fetch")],
    () => [bash("npm run build", `${random.text()}\n`, random.chance(0.2))],
    () => [{ tool: "memory.remember", params: { content: "Work is under way." } }],
    () => [bash(`ls src/${random.word()}`, `${random.word()}.ts\n`, random.chance(0.1))],
    // A mechanical step that is taken only half the time.
    () => [bash(`mkdir -p ${path}`), ...sometimes(0.55, append("workspace.write", "made.txt", `mkdir -p ${path}\n`))],
  ])();
}
