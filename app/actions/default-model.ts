"use server";

import { z } from "zod";
import { serverAction } from "@/app/server-action";
import { type ModelInput, setDefaultModel, testModel } from "@/lib/services/settings/models";

// The service validates the form itself.
const model = z.custom<ModelInput>();

export const setDefaultModelAction = serverAction(model.nullable(), setDefaultModel);
export const testModelAction = serverAction(model, testModel);
