// The types of what the routes answer, for the components that read them. They are derived from the services, so a
// page that reads a field which a service no longer returns fails to compile. This file must export types only.

import type { listTeam } from "@/lib/services/accounts/team";
import type { listTokens } from "@/lib/services/accounts/tokens";
import type { getApp, listApps } from "@/lib/services/apps/apps";
import type { backtest } from "@/lib/services/apps/backtest";
import type { listExamples } from "@/lib/services/apps/examples";
import type { listKnowledge } from "@/lib/services/apps/knowledge";
import type { listRecordedCalls } from "@/lib/services/apps/recorded-calls";
import type { verifyAudit } from "@/lib/services/audit/verify";
import type { listChannels } from "@/lib/services/channels/channels";
import type { listDeliveries } from "@/lib/services/channels/deliveries";
import type { listIncomingEvents } from "@/lib/services/channels/incoming-events";
import type { listFiles } from "@/lib/services/chats/files";
import type { getSession, listSessions } from "@/lib/services/chats/sessions";
import type { readInbox } from "@/lib/services/inbox/inbox";
import type { listMachines } from "@/lib/services/machines/machines";
import type { backtestPack } from "@/lib/services/packs/backtest-pack";
import type { getPack, listPacks } from "@/lib/services/packs/packs";
import type { listContactProviders } from "@/lib/services/settings/contact-providers";
import type { listCredentials } from "@/lib/services/settings/credentials";
import type { getDefaultModel } from "@/lib/services/settings/models";

/** A value as it is after being sent as JSON, in which a date is text. */
type Sent<Value> = Value extends Date ? string : Value extends object ? { [K in keyof Value]: Sent<Value[K]> } : Value;
type ResponseOf<Service extends (...args: never[]) => unknown> = Sent<Awaited<ReturnType<Service>>>;

export type AppSummary = ResponseOf<typeof listApps>["apps"][number];
export type StoredApp = ResponseOf<typeof getApp>;
export type Example = ResponseOf<typeof listExamples>[number];
export type PackSummary = Omit<ResponseOf<typeof listPacks>["packs"][number], "updatedAt">;
export type StoredPack = Omit<ResponseOf<typeof getPack>, "updatedAt">;
export type ListedChat = ResponseOf<typeof listSessions>["sessions"][number];
export type ChatSummary = Omit<ListedChat, "activeAt">;
export type Chat = ResponseOf<typeof getSession>;
export type SessionFile = ResponseOf<typeof listFiles>["files"][number];
export type Inbox = ResponseOf<typeof readInbox>;
export type Notification = ResponseOf<typeof readInbox>["notifications"][number];
export type Teammate = ResponseOf<typeof listTeam>["users"][number];
export type Token = ResponseOf<typeof listTokens>["tokens"][number];
export type Credential = ResponseOf<typeof listCredentials>["credentials"][number];
export type Delivery = ResponseOf<typeof listDeliveries>["deliveries"][number];
export type IncomingEvent = ResponseOf<typeof listIncomingEvents>["events"][number];
export type Provider = ResponseOf<typeof listChannels>["providers"][number];
export type Machine = ResponseOf<typeof listMachines>["machines"][number];
export type KnowledgeFile = ResponseOf<typeof listKnowledge>["files"][number];
export type Verification = ResponseOf<typeof verifyAudit>;
export type SavedModel = NonNullable<ResponseOf<typeof getDefaultModel>>;
export type RecordedCall = Awaited<ReturnType<typeof listRecordedCalls>>["calls"][number];
export type PackBacktest = Awaited<ReturnType<typeof backtestPack>>;
export type AppBacktest = Awaited<ReturnType<typeof backtest>>;
export type SavedProviders = ResponseOf<typeof listContactProviders>;
