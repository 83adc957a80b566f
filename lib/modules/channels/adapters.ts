import { type AdapterDeclaration, adapterNames, declarationOf } from "@/lib/core/catalog/channel-adapters";
import type { ProviderConfig } from "@/lib/core/spec/channel";
import { loadCode } from "@/lib/modules/load-code";
import type { Receiver } from "./inbound";
import type { SendAttempt } from "./sender";

/** What an adapter's file exports: `send` if it declares `sending`, and `receiver` if it declares `inboundCheck`. */
interface Adapter {
  send?: (attempt: SendAttempt<ProviderConfig>) => Promise<string>;
  receiver?: Receiver;
}

const adapters = new Map<string, Adapter>();
for (const adapter of adapterNames) adapters.set(adapter, await loadAdapter(adapter, declarationOf({ adapter })));

export async function loadAdapter(name: string, { sending, inboundCheck }: AdapterDeclaration): Promise<Adapter> {
  const declared = [sending && ("send" as const), inboundCheck && ("receiver" as const)].filter((key) => !!key);
  if (declared.length === 0) return {};
  return loadCode<Adapter>(
    `channels/${name}/adapter.ts`,
    () => import(`./${name}/adapter.ts`),
    (code) => declared.filter((key) => !code[key]).map((key) => `the export \`${key}\``),
  );
}

export function adapterOf({ adapter }: { adapter: string }): Adapter {
  return adapters.get(adapter) ?? {};
}
