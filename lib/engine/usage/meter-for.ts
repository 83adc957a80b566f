import type { App } from "@/lib/core/spec/app";
import { storable } from "@/lib/core/text";
import type { Meter } from "@/lib/models/meter";
import { countTokens, metrics, saveCounts } from "@/lib/store/usage/counts";
import { hasBudget, reviewBudget } from "./budget";

const longestModelName = 200;

/**
 * The meter to give `openModel` for a user's requests in an app, in a chat or outside one. It holds them to the app's
 * budget and counts their tokens. `alsoCharged` is another app whose budget they count against.
 *
 * With a budget, it reads the day's totals before each request and saves them after it, so that all workers share
 * them. With none, it makes no query.
 */
export function meterFor(app: App, userId: string, alsoCharged?: App): Meter {
  const charged = alsoCharged ? [app, alsoCharged] : [app];
  const chargedTo = charged.map((each) => each.app.app_id);
  const budgeted = charged.filter(hasBudget);
  return {
    async check() {
      for (const each of budgeted) {
        // The budget may be new, and the tokens from just before it not yet saved.
        await saveCounts();
        const message = await reviewBudget(each, userId);
        if (message === undefined) continue;
        metrics().budgetRefusals.inc({ app: each.app.app_id });
        return { code: "budget", message };
      }
    },

    async record({ model: name, outcome, ms, input, output, estimated }) {
      const model = storable(name.slice(0, longestModelName));
      metrics().modelSeconds.observe({ model, outcome }, ms / 1000);
      if (input + output === 0) return;
      metrics().tokens.inc({ model, type: "input" }, input);
      metrics().tokens.inc({ model, type: "output" }, output);
      countTokens({ appId: app.app.app_id, userId, model, input, output, estimated, chargedTo });
      for (const each of budgeted) {
        await saveCounts();
        await reviewBudget(each, userId);
      }
    },
  };
}
