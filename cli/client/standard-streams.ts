// Opening `process.stdin` or `process.stdout` loads Node's streams and sockets, which takes as long as a decision.
import { readSync, writeSync } from "node:fs";

export async function readInput(): Promise<Buffer> {
  const chunks: Buffer[] = [];
  for (;;) {
    const chunk = Buffer.allocUnsafe(65_536);
    const length = await whenReady(() => readSync(0, chunk));
    if (length === 0) return Buffer.concat(chunks);
    chunks.push(chunk.subarray(0, length));
  }
}

export async function print(text: string): Promise<void> {
  const bytes = Buffer.from(text);
  for (let written = 0; written < bytes.length; ) written += await whenReady(() => writeSync(1, bytes, written));
}

/** Repeats a read or a write until it succeeds, since an agent may pass a non-blocking pipe. */
async function whenReady(transfer: () => number): Promise<number> {
  for (;;) {
    try {
      return transfer();
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      if (code === "EOF") return 0;
      if (code !== "EAGAIN") throw error;
      await new Promise((resolve) => setTimeout(resolve, 1));
    }
  }
}
