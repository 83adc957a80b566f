import { findModule } from "@/lib/core/catalog/modules";
import { splitToolId } from "@/lib/core/catalog/tool";
import { newId } from "@/lib/core/ids";
import { appSchema } from "@/lib/core/spec/app";
import { moduleImplementations } from "@/lib/modules/modules";
import { prepareWorkdir } from "@/lib/modules/workdir";
import { type Db, db } from "@/lib/store/db";

const app = appSchema.parse({ app: { app_id: "test-app", name: "Test" } });

interface Options {
  config?: object;
  constraints?: object;
  /** A managed folder if it is left out. */
  workdir?: string | null;
  byAuthor?: boolean;
  signal?: AbortSignal;
  db?: Db;
}

// biome-ignore lint/suspicious/noExplicitAny: a test reads the data of whichever tool it names
type Returned = { data: any; error?: string };

/** A stored session whose tools are called directly, with no engine between. Needs `useDatabase()`. */
export async function moduleSession(defaults: Options = {}) {
  const id = newId("ses");
  const workdir =
    defaults.workdir === undefined ? await prepareWorkdir(id, app.runtime, async (text) => text) : defaults.workdir;
  await db().app.createMany({ data: { id: "test-app", name: "Test", version: 1 }, skipDuplicates: true });
  const session = await db().session.create({ data: { id, appId: "test-app", userId: "usr_test", workdir } });

  function open(name: string, options: Options) {
    const declaration = findModule(name);
    const implementation = moduleImplementations.find((module) => module.id === name);
    if (!declaration || !implementation) throw new Error(`There is no module ${name}.`);
    const config = declaration.config.parse(options.config ?? {});
    const constraints = declaration.constraints.parse(options.constraints ?? {});
    return { declaration, implementation, context: { app, config, constraints, session, db: db() } };
  }

  async function call(toolId: string, params: object = {}, more: Options = {}): Promise<Returned> {
    const options = { signal: new AbortController().signal, byAuthor: false, ...defaults, ...more };
    const { declaration, implementation, context } = open(splitToolId(toolId).module, options);
    const tool = declaration.tools.find((candidate) => candidate.id === toolId);
    const code = implementation.tools.find((candidate) => candidate.id === toolId);
    if (!tool || !code) throw new Error(`There is no tool ${toolId}.`);

    const { signal, byAuthor } = options;
    const run = (db: Db) =>
      code.run(tool.input.parse(params), { ...context, db, signal, byAuthor, idempotencyKey: id });
    const ownTransaction = tool.effect === "postgres" && !options.db;
    const returned = (await (ownTransaction ? db().$transaction(run) : run(options.db ?? db()))) as Returned;
    return { ...returned, data: tool.output.parse(returned.data) };
  }

  function prompt(name: string) {
    const { implementation, context } = open(name, defaults);
    return implementation.prompt?.(context) ?? implementation.instructions?.(context);
  }

  return { id, userId: session.userId, workdir: workdir ?? "", call, prompt };
}
