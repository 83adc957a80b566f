import type { JsonObject } from "@/lib/core/json";
import type { Approvers } from "@/lib/core/spec/approvers";
import type { Caller, ClientKind } from "./types";

/** The `tool` of a request that a pipeline's `approval` step makes. Its `reason` is the step's message. */
export const approvalStepTool = "approval";

/** Where a call that waits for approval comes from. */
export interface ApprovalOrigin {
  /** The app and the chat are null in a pipeline that runs in no app. */
  appId: string | null;
  appName: string | null;
  sessionId: string | null;
  /** Empty until the chat has a name. */
  sessionName: string | null;
  /** The address of the user whose chat or run it is. Null when it is the reader's own. */
  onBehalfOf: string | null;
  /** The request's place in the audit log. */
  entry: { streamId: string; seq: number };
  /** What made the call. */
  by: Caller;
  /** The app's agent whose turn it is. Null in a pipeline run. */
  agentId: string | null;
  /** Set in an outside agent's session. */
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
  /** Null when the user of the chat or run is the one to answer. */
  approvers: Approvers | null;
  createdAt: string;
  expiresAt: string;
}
