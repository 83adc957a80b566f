import { z } from "zod";

export const appParams = z.object({ appId: z.string() });
export const packParams = z.object({ name: z.string() });
export const idParams = z.object({ id: z.string() });
export const eventParams = idParams.extend({ seq: z.coerce.number().pipe(z.int32().min(1)) });
