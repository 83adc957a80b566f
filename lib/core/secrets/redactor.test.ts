import fc from "fast-check";
import { expect, test } from "vitest";
import { redactSecrets } from "./find-secrets";
import { redactStream } from "./redact-stream";
import { Redactor } from "./redactor";

// Keys are put together here, so that no scanner takes them for real.
const body = (length) => "a1B2c3D4e5F6g7H8".repeat(8).slice(0, length);
const pem = (word) => `-----${word} RSA ${"PRIVATE"} KEY-----`;
const privateKey = [pem("BEGIN"), body(64), body(64), "Qw==", pem("END")].join("\n");
const keys = [
  ...["sk-", "sk-ant-api03-", "sk-proj-", "sk_live_", "whsec_", "xoxb-1234-", "ghp_", "github_pat_11AB_", "glpat-"],
  ...["AIza", "ya29.", "npm_", "hf_", "gsk_", "xai-", "dckr_pat_", "pypi-AgE", `SG.${body(22)}.`],
]
  .map((prefix) => prefix + body(36))
  .concat(`AKIA${body(16).toUpperCase()}`, `ASIA${body(16).toUpperCase()}`, `eyJ${body(20)}.eyJ${body(30)}.${body(43)}`)
  .concat(privateKey, privateKey.replaceAll("\n", "\\n"), privateKey.replaceAll("\n", "\r\n"));

test.each(keys)("%j is redacted wherever it stands", (key) => {
  for (const [before, after] of [
    ["", ""],
    ["Use ", "."],
    ["\x1b[32m", "\x1b[0m"],
    ['"one\\n', '"'],
    ["?k%3D", "&a=1"],
  ]) {
    expect(redactSecrets(before + key + after)).toBe(`${before}[REDACTED]${after}`);
  }
});

const announced = [
  "DB_PASSWORD=«tidewater» today",
  "HOST=db\r\nDB_PASSWORD=«tide&wat,er»\r\nPORT=1",
  "DB_PASSWORD=«tide.water»",
  "env:\n  POSTGRES_PASSWORD: «TideWater»",
  "PGPASSWORD=«hunter2»;rm -rf build",
  "export API_KEY='«two words»'",
  `AWS_SECRET_ACCESS_KEY = «${body(20)}/${body(19)}»`,
  '{"password": "«tide water»", "n": 1}',
  '{\\"apiKey\\":\\"«abc123def»\\"}',
  "db:\n  password: «tidewater»\n  port: 5432",
  "password: «Tide!water9»",
  'const clientSecret = "«9f8e7d6c»";',
  "\x1b[1mTOKEN\x1b[0m=\x1b[32m«abc123»\x1b[0m",
  "Server=db;Pwd=«tidewater»;",
  "https://example.com/?access_token=«abc123»&page=2",
  "postgres://app:«p@ss:w0rd»@db.example.com/shop",
  "redis://:«tidewater»@localhost",
  `curl -H "Authorization: Bearer «${body(16)}»" example.com`,
  "Authorization: Basic «dXNlcjpwYXNz»",
  "curl -s -u ada:«tidewater» example.com",
  "mysql --password «hunter22» shop",
  "My password is «hunter22»",
  "CREATE USER ada WITH PASSWORD '«tidewater»'",
  `https://hooks.slack.com/${"services"}/T01/B02/«${body(24)}»`,
  `«${pem("BEGIN")}\n${body(64)}»\n; rm -rf build`,
];

test.each(announced)("only the value is redacted in %j, and only once", (marked) => {
  const redacted = marked.replace(/«.*»/s, "[REDACTED]");
  expect(redactSecrets(marked.replace(/[«»]/g, ""))).toBe(redacted);
  expect(redactSecrets(redacted)).toBe(redacted);
});

test.each([
  "Switch the API to bearer authentication",
  "The token is expired in task-scheduler, and the password is required.",
  "The secret: patience. Authorization: required. Send Authorization: Bearer token.",
  "Install sk-learn, then use the class sk-fading-circle and hf_hub_download.",
  "commit 9fceb02d0ae598e95dc970b74767f19372d61af8, id 123e4567-e89b-12d3-a456-426614174000",
  `sha512-${body(86)}==`,
  "function signIn(password: string, token: Uint8Array) {",
  "const token = await getToken(); const apiKey = process.env.API_KEY;",
  "connect(password=password, token=self.token, api_key=os.environ['KEY'])",
  "  password: hashedPassword,\n  secret: config.auth0.secret,\n  token: tokens[0]",
  "  password: str\n  token = next_token\n  if (password === other) return;",
  'labels = { password: "Enter your password", token: "identifier" }',
  "max_tokens=4096 next_page_token=abc123 PWD=/home/ada",
  '"jsonwebtoken": "^9.0.2"',
  'TOKEN=$(cat .env) PASSWORD="$DB_PASSWORD" API_KEY={{secret.KEY}} SECRET=<yours>',
  'grep "TOKEN=" .env && rm -rf "build"',
  'PASSWORD="x$(rm -rf build)"',
  "git clone ssh://git@example.com:22/shop && open http://localhost:3000/@ada",
  `if (text.startsWith("${pem("BEGIN")}")) return;`,
])("%j is left alone", (text) => expect(redactSecrets(text)).toBe(text));

test("a value is redacted in its keys and by the names of its fields, and a clean one is not copied", () => {
  const redactor = new Redactor();
  const headers = { Authorization: "Basic dXNlcjpwYXNz", Accept: "*/*" };
  expect(redactor.redact({ headers, [keys[0]]: [{ password: "tidewater", n: 1n }] })).toEqual({
    headers: { Authorization: "[REDACTED]", Accept: "*/*" },
    "[REDACTED]": [{ password: "[REDACTED]", n: 1n }],
  });
  const clean = { list: [{ token: "{{secret.KEY}}" }] };
  expect(redactor.redact(clean)).toBe(clean);
});

test("an app adds patterns, and excepts a secret by its value or its name", () => {
  const redactor = new Redactor({ patterns: ["[A-Z]{6,}"], except: ["^sk_test_", "^csrf_token"] });
  const kept = `sk_test_${body(20)} csrf_token=abc123`;
  const redacted = redactor.redact(`🙂 ABCDEF ${keys[0]} ${kept}`);
  expect([redacted, redactor.redact(redacted)]).toEqual(Array(2).fill(`🙂 [REDACTED] [REDACTED] ${kept}`));
});

test("a streamed text is redacted as the whole is, however it is split", () => {
  const parts = fc.constantFrom(...keys, ...announced.map((text) => text.replace(/[«»]/g, "")), "word ".repeat(20));
  const property = fc.property(fc.array(parts), fc.integer({ min: 1, max: 40 }), (lines, size) => {
    const text = lines.join(".\n");
    const stream = redactStream(new Redactor().find, "[REDACTED]", 160);
    const pieces = text.match(new RegExp(`.{1,${size}}`, "gs")) ?? [];
    expect(pieces.map(stream.push).join("") + stream.end()).toBe(redactSecrets(text));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
