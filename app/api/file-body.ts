import { z } from "zod";
import { limits } from "@/lib/core/limits";

/** The options of a route whose body is the text of an app, pack or pipeline file. */
export const fileBody = { body: z.string(), bodyAs: "text", maxBytes: limits.fileBytes } as const;
