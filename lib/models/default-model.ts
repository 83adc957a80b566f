import { z } from "zod";
import { preference } from "@/lib/store/settings/preferences";

const defaultModelSchema = z.object({
  provider: z.string(),
  /** Null for the demo model. */
  model: z.string().nullable(),
  /** A credential's name. When null, one saved for the provider is used. */
  credential: z.string().nullable(),
  baseUrl: z.string().nullable(),
});

export type DefaultModel = z.output<typeof defaultModelSchema>;

/** The model that apps name as `provider: default`. */
export const defaultModel = preference("default_model", defaultModelSchema);
