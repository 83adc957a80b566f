import type pg from "pg";
import { pool } from "@/lib/store/db";

/**
 * The pool, for graphile-worker. If Postgres stops just as that begins to listen, it releases the connection twice, and
 * the pool's error about the second time would end the process. So here a second release does nothing.
 */
export function queuePool(): pg.Pool {
  const real = pool();
  function connect(callback?: Parameters<pg.Pool["connect"]>[0]) {
    if (!callback) return real.connect();
    return real.connect((error, client, release) => {
      if (!client) return callback(error, client, release);
      let isReleased = false;
      callback(error, client, (reason) => {
        if (!isReleased) release(reason);
        isReleased = true;
      });
    });
  }
  return Object.assign(Object.create(real), { connect });
}
