import { z } from "zod";
import { field } from "./field";
import { withSpellings } from "./spelling";

/** `security.redact_secrets`. A bare `true` or `false` stands for `enabled`. */
export const redactionSchema = withSpellings(
  z.strictObject({
    enabled: field(
      "Redact secrets",
      "Replaces keys, tokens, private keys and passwords before anything is stored or logged.",
      z.boolean().default(true),
    ),
    patterns: field(
      "Patterns",
      "Your own kinds of secret, besides the built-in ones. All that a pattern matches is replaced.",
      z.array(z.string().min(1)).default([]),
      { holds: "pattern" },
    ),
    except: field(
      "Exceptions",
      "A secret stays if one of these patterns matches it, or the name that it is assigned to.",
      z.array(z.string().min(1)).default([]),
      { holds: "pattern" },
    ),
  }),
  { shorthand: "enabled", unknownKeys: "error" },
);
