import type { ChannelEvent } from "@/lib/core/catalog/channels";

/** Where an answer to an event goes. */
export interface ReplyRoute {
  provider: string;
  recipient?: string;
  /** Slack's `thread_ts`. */
  thread?: string;
}

/** An event that has passed its provider's filter, and will become the turn `turnId`. */
export interface AcceptedEvent {
  turnId: string;
  appVersion: number;
  event: ChannelEvent;
  replyTo: ReplyRoute;
}

/** The settings that a provider's `activation` gives the event's turn. The limits can only lower the app's. */
export interface ActivatedTurn {
  agentId?: string;
  instructions?: string;
  replyTo: ReplyRoute;
  autoReply: boolean;
  maxTurns?: number;
  timeout?: number;
}

/** The id of the `channels.receive` call that represents an accepted event. */
export function receiveCallId(turnId: string): string {
  return `${turnId}:receive`;
}
