import { randomUUID } from "node:crypto";
import { PostgresSaver } from "@langchain/langgraph-checkpoint-postgres";
import { ChatOpenAICompletions } from "@langchain/openai";
import { createAgent, tool } from "langchain";
import pg from "pg";
import { z } from "zod";

const [baseURL, connectionString] = process.argv.slice(2);

/** After each streamed reply LangChain counts tokens, with a vocabulary that it downloads. It is spared both. */
class Model extends ChatOpenAICompletions {
  async getNumTokens() {
    return 0;
  }
}

const checkpointer = PostgresSaver.fromConnString(connectionString);
await checkpointer.setup();
const agent = createAgent({
  model: new Model({ model: "scripted", apiKey: "none", streaming: true, configuration: { baseURL } }),
  tools: [
    tool(() => '{"paths":[]}', {
      name: "Glob",
      description: "Finds files.",
      schema: z.object({ pattern: z.string() }),
    }),
  ],
  checkpointer,
});

const pool = new pg.Pool({ connectionString });
await pool.query("CREATE TABLE floor (id bigserial PRIMARY KEY, data text)");

const subjects = {
  async langchain(rounds) {
    const options = { configurable: { thread_id: randomUUID() }, durability: "sync", recursionLimit: 10 * rounds };
    const { messages } = await agent.invoke({ messages: [{ role: "user", content: String(rounds) }] }, options);
    if (messages.length !== 2 * rounds) throw new Error(`LangChain ended after ${messages.length} messages.`);
  },

  /** The least that any durable runtime must do: one request and two committed inserts. */
  async floor(rounds) {
    const messages = [{ role: "user", content: String(rounds) }];
    for (let round = 0; round < rounds; round++) {
      const response = await fetch(`${baseURL}/chat/completions`, {
        method: "POST",
        body: JSON.stringify({ messages }),
      });
      const reply = await response.text();
      if (!response.ok) throw new Error(`The model refused the floor's request: ${reply}`);
      const id = `call_${round}`;
      for (const message of [
        { role: "assistant", tool_calls: [{ id }] },
        { role: "tool", tool_call_id: id, content: '{"paths":[]}' },
      ]) {
        messages.push(message);
        await pool.query("INSERT INTO floor (data) VALUES ($1)", [JSON.stringify(message)]);
      }
    }
  },
};

process.on("message", async ({ name, rounds }) => {
  await subjects[name](rounds);
  process.send("done");
});
process.send("ready");
