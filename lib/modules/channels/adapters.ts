import { adapterNames, declarationOf } from "@/lib/core/catalog/channel-adapters";
import type { ProviderConfig } from "@/lib/core/spec/channel";
import type { Receiver } from "./inbound";
import type { Attempt } from "./sender";

/** What an adapter's file exports: `send` if it declares `sending`, and `receiver` if it declares `inboundCheck`. */
interface Adapter {
  send?: (attempt: Attempt<ProviderConfig>) => Promise<string>;
  receiver?: Receiver;
}

const adapters = new Map<string, Adapter>();
for (const adapter of adapterNames) {
  const { sending, inboundCheck } = declarationOf({ adapter });
  if (sending || inboundCheck) adapters.set(adapter, await import(`./${adapter}/adapter.ts`));
}

export function adapterOf({ adapter }: { adapter: string }): Adapter {
  return adapters.get(adapter) ?? {};
}
