import { shared } from "@/lib/host/shared";

export interface Closable {
  close(): Promise<void>;
  /** Settles once the server has closed, for whatever reason. */
  closed: Promise<unknown>;
}

interface Pooled<Server> {
  server: Promise<Server>;
  users: number;
  idle?: NodeJS.Timeout;
}

const idleMs = 5 * 60_000;

/**
 * Servers that are slow to start: each is shared by the calls with its key, and closed once it has been idle for
 * `idleMs`.
 */
export function serverPool<Server extends Closable>(name: string) {
  const all = shared(name, () => new Map<string, Pooled<Server>>());

  function forget(key: string, pooled: Pooled<Server>): void {
    clearTimeout(pooled.idle);
    if (all.get(key) === pooled) all.delete(key);
  }

  async function close(key: string, pooled: Pooled<Server>): Promise<void> {
    forget(key, pooled);
    await pooled.server.then((server) => server.close()).catch(() => undefined);
  }

  return {
    /** Once `retire` is called, later calls get a new server, and this one closes when its last user is done. */
    async use<Result>(
      key: string,
      start: () => Promise<Server>,
      work: (server: Server, retire: () => void) => Promise<Result>,
    ): Promise<Result> {
      const pooled = all.get(key) ?? { server: start(), users: 0 };
      const retire = () => forget(key, pooled);
      if (!all.has(key)) pooled.server.then(({ closed }) => closed).then(retire, retire);
      all.set(key, pooled);
      clearTimeout(pooled.idle);
      pooled.users += 1;
      try {
        return await work(await pooled.server, retire);
      } finally {
        pooled.users -= 1;
        if (pooled.users === 0)
          pooled.idle = setTimeout(close, all.get(key) === pooled ? idleMs : 0, key, pooled).unref();
      }
    },

    /** Closes those whose key starts with `prefix`. */
    async closeAll(prefix = ""): Promise<void> {
      await Promise.all([...all].filter(([key]) => key.startsWith(prefix)).map(([key, pooled]) => close(key, pooled)));
    },
  };
}
