"use server";

import { serverAction } from "@/app/server-action";
import { recordFirstSteps, reportedStep } from "@/lib/services/settings/first-steps";

export const recordFirstStepAction = serverAction(reportedStep, recordFirstSteps);
