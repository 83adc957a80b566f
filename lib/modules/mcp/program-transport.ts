import { getDefaultEnvironment } from "@modelcontextprotocol/sdk/client/stdio.js";
import {
  deserializeMessage,
  STDIO_DEFAULT_MAX_BUFFER_SIZE,
  serializeMessage,
} from "@modelcontextprotocol/sdk/shared/stdio.js";
import type { Transport } from "@modelcontextprotocol/sdk/shared/transport.js";
import type { JSONRPCMessage } from "@modelcontextprotocol/sdk/types.js";
import { markInJson, unmarkInJson } from "@/lib/core/big-integers";
import type { McpServer } from "@/lib/core/catalog/mcp";
import { formatBytes } from "@/lib/core/limits";
import { outputTailOf } from "@/lib/modules/sandbox/output-tail";
import { type RunningProgram, startUnconfined } from "@/lib/modules/sandbox/start-program";
import { folderPath, usableFolder } from "@/lib/modules/workdir";

/** How long a server has to exit by itself once its input has closed. */
const exitGraceMs = 500;

/**
 * Runs an MCP server as a program, over stdio. The SDK's own transport kills only its direct child, and leaves even
 * that running when Sluice is killed.
 */
export class ProgramTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  /** Why the program ended, once it has. */
  exitReason: string | undefined;
  private program: RunningProgram | undefined;
  private unfinishedLine = "";

  constructor(private readonly server: McpServer) {}

  async start(): Promise<void> {
    const { command = "", args, env, cwd } = this.server;
    const program = await startUnconfined([command, ...args], {
      cwd: cwd ? await usableFolder(folderPath(cwd, process.cwd())) : process.cwd(),
      env: { ...getDefaultEnvironment(), ...env },
    });
    this.program = program;
    const outputTail = outputTailOf(program.stderr);
    program.stdout.setEncoding("utf8").on("data", (chunk: string) => this.read(chunk));
    void program.ended.then((code) => {
      const ending = code === 127 ? `could not be found. Install ${command}` : `exited with code ${code}`;
      this.exitReason ??= `Its program ${ending}. ${outputTail()}`.trim();
      this.onclose?.();
    });
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.program?.stdin.write(unmarkInJson(serializeMessage(message)));
  }

  async close(): Promise<void> {
    if (!this.program) return;
    this.program.stdin.end();
    const timer = setTimeout(this.program.stop, exitGraceMs);
    await this.program.ended;
    clearTimeout(timer);
  }

  private read(chunk: string): void {
    const lines = chunk.split("\n");
    lines[0] = this.unfinishedLine + lines[0];
    this.unfinishedLine = lines.pop() ?? "";
    if (this.unfinishedLine.length > STDIO_DEFAULT_MAX_BUFFER_SIZE) {
      this.exitReason = `Its answer was too large. Ask it for less than ${formatBytes(STDIO_DEFAULT_MAX_BUFFER_SIZE)}.`;
      this.unfinishedLine = "";
      this.program?.stop();
    }
    for (const message of lines.flatMap(messagesIn)) this.onmessage?.(message);
  }
}

function messagesIn(line: string): JSONRPCMessage[] {
  try {
    return [deserializeMessage(markInJson(line))];
  } catch {
    // A banner, or a log line that went to the wrong stream.
    return [];
  }
}
