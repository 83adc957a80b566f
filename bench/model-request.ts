import OpenAI from "openai";
import { leanFetch } from "@/lib/models/lean-fetch";
import { type Bench, median } from "./bench";

const requests = 250;

/** One streamed reply through OpenAI's client, with Node's `fetch` and with Sluice's, interleaved. */
export async function modelRequest({ model }: Pick<Bench, "model">) {
  async function msPerRequest(send: typeof leanFetch): Promise<number> {
    const client = new OpenAI({ baseURL: model.url, apiKey: "none", fetch: send });
    const messages = [{ role: "user" as const, content: "1" }];
    const began = performance.now();
    for (let sent = 0; sent < requests; sent++) {
      const stream = await client.chat.completions.create({ model: "scripted", messages, stream: true });
      for await (const _chunk of stream);
    }
    return (performance.now() - began) / requests;
  }

  const standard: number[] = [];
  const lean: number[] = [];
  for (let repeat = 0; repeat < 9; repeat++) {
    standard.push(await msPerRequest(fetch));
    lean.push(await msPerRequest(leanFetch));
  }
  return {
    "Node's fetch, ms": median(standard),
    "leanFetch, ms": median(lean),
    "Node's fetch ÷ leanFetch": median(standard) / median(lean),
  };
}
