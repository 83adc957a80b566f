"use server";

import { serverAction } from "@/app/server-action";
import { noteSteps, reportedStep } from "@/lib/services/settings/first-steps";

export const recordFirstStepAction = serverAction(reportedStep, noteSteps);
