import type { JsonObject } from "@/lib/core/json";
import type { Caller, ClientKind } from "./types";

/** Where a call that waits for approval comes from. */
export interface ApprovalOrigin {
  appId: string;
  appName: string;
  sessionId: string;
  /** Empty until the chat has a name. */
  sessionName: string;
  /** What made the call. */
  by: Caller;
  /** The app's agent whose turn it is. Null in a pipeline run. */
  agentId: string | null;
  /** Set where an outside agent drives the chat. */
  client: ClientKind | null;
  /** Set where the call is part of a pipeline run. */
  run: { id: string; name: string } | null;
}

/** A call that waits for a person. Times are ISO text. */
export interface PendingApproval extends ApprovalOrigin {
  id: string;
  tool: string;
  params: JsonObject;
  reason: string;
  createdAt: string;
  expiresAt: string;
}
