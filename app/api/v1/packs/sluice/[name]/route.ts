import { packParams as params } from "@/app/api/id-params";
import { route } from "@/app/api/route-handler";
import { withETag } from "@/app/api/versioned";
import { builtInPrefix } from "@/lib/core/spec/pack/pack-library";
import { getPack } from "@/lib/services/packs/packs";

/** A built-in pack can be read without writing the slash in its name as %2F. */
export const GET = route({ params }, async ({ actor, params }) =>
  withETag(await getPack(actor, builtInPrefix + params.name)),
);
