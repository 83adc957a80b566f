import { expect, test } from "vitest";
import { redactSecrets } from "./secret-shapes";

const body = "0123456789ABCDEF";

test.each([
  ["DB_PASSWORD=tidewater today", "DB_PASSWORD=[REDACTED] today"],
  ['{"token": "two words", "n": 1}', '{"token": [REDACTED], "n": 1}'],
  [`Authorization: Bearer ${body}`, "Authorization: Bearer [REDACTED]"],
  [`xoxb-${body}, sk_live_${body}, AKIA${body}, eyJ${body}.${body}.${body}`, Array(4).fill("[REDACTED]").join(", ")],
  [`Use\n-----BEGIN RSA PRIVATE KEY-----\n${body}\n-----END RSA PRIVATE KEY-----\nnow`, "Use\n[REDACTED]\nnow"],
  ["The token is expired in task-scheduler", "The token is expired in task-scheduler"],
])("%j is redacted to %j", (text, redacted) => {
  expect(redactSecrets(text)).toBe(redacted);
});
