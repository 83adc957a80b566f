"use server";

import { headers } from "next/headers";
import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { browserSessionId } from "@/lib/services/accounts/auth";
import { changePassword, passwordChange } from "@/lib/services/accounts/passwords";
import {
  changeRole,
  createResetLink,
  invitation,
  inviteUser,
  removeUser,
  roleChange,
} from "@/lib/services/accounts/team";

export const inviteUserAction = serverAction(invitation, inviteUser);
export const createResetLinkAction = serverAction(z.string(), createResetLink);
export const changeRoleAction = serverAction(roleChange, changeRole);
export const removeUserAction = serverAction(z.string(), removeUser);

export const changePasswordAction = serverAction(passwordChange, async (actor, input) =>
  changePassword(actor, input, await browserSessionId(await headers())),
);
