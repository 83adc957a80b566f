"use server";

import { serverAction } from "@/app/server-action";
import { noteSteps, reportedStep } from "@/lib/services/settings/first-steps";

export const noteFirstStep = serverAction(reportedStep, noteSteps);
