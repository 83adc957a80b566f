"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { sendMessage } from "@/lib/services/chats/messages";
import {
  cancelSession,
  createSession,
  deleteSession,
  endSession,
  newSession,
  renameSession,
  sessionName,
} from "@/lib/services/chats/sessions";

const message = z.object({ sessionId: z.string(), text: z.string(), idempotencyKey: z.string().optional() });
const naming = z.object({ id: z.string(), name: sessionName });

export const createSessionAction = serverAction(newSession.extend({ appId: z.string() }), createSession);
export const sendMessageAction = serverAction(message, (actor, input) => sendMessage(actor, input.sessionId, input));
export const renameSessionAction = serverAction(naming, (actor, { id, name }) => renameSession(actor, id, name));
export const cancelSessionAction = serverAction(z.string(), cancelSession);
export const endSessionAction = serverAction(z.string(), endSession);
export const deleteSessionAction = serverAction(z.string(), deleteSession);
