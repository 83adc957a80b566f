import { describe, expect, onTestFinished, test, vi } from "vitest";
import { parse, stringify } from "yaml";
import { transcriptOf } from "@/lib/core/events/transcript";
import { readApp } from "@/lib/core/spec/read-app";
import { readMigrations } from "@/lib/host/prisma-files";
import { createToken } from "@/lib/services/accounts/tokens";
import { deleteApp, getApp, saveApp } from "@/lib/services/apps/apps";
import { auditQuery, listEntries } from "@/lib/services/audit/entries";
import { listFailedActions, retryAction } from "@/lib/services/audit/failed-actions";
import { openEntry } from "@/lib/services/audit/open-entry";
import { listChannels } from "@/lib/services/channels/channels";
import { listDeliveries, resendDelivery } from "@/lib/services/channels/deliveries";
import { listIncomingEvents } from "@/lib/services/channels/incoming-events";
import { endSession } from "@/lib/services/chats/sessions";
import { runPipelineText } from "@/lib/services/pipelines/runs";
import { wakeChannel } from "@/lib/store/channels/channels";
import { db } from "@/lib/store/db";
import { verifyChain } from "@/lib/store/log/verify";
import { calls, eventually, useSluice } from "@/test/chat";
import { postEvent, settledChat, signed } from "@/test/inbound";
import { answerClaudeCode } from "@/test/outside-agent";
import { sh } from "@/test/pipelines";
import { botToken, fromSlack, signingSecret, slackMessage, startSlackServer } from "@/test/slack-server";
import { startSmtpServer } from "@/test/smtp-server";
import { startWebServer } from "@/test/web-server";
import { payloadOf } from "./webhook/adapter";

const sluice = useSluice();

const withProviders = (providers, { modules, ...rest } = {}) => ({
  modules: { memory: {}, channels: { config: { providers } }, ...modules },
  ...rest,
});
const webhook = (config, activation) => ({ adapter: "webhook", config, activation });
const deliveriesOf = async (appId) => (await listDeliveries(sluice.owner, appId, { page: 1, limit: 50 })).deliveries;
const keysSeenBy = ({ requests }) => new Set(requests.map(({ headers }) => headers["idempotency-key"]));

/** Has the model send each message through the provider `out`, and gives the results. */
async function sendThrough(provider, ...messages) {
  const chat = await sluice.chat(withProviders({ out: provider }));
  sluice.model.script(
    ...messages.map((each) => calls("channels__send_message", { provider: "out", ...each })),
    "Done.",
  );
  expect(await chat.say()).toMatchObject({ status: "completed" });
  return { chat, results: sluice.results() };
}

describe("sending", () => {
  test("a pipe reaches a webhook after a 429, a 503 and a dropped connection, under one idempotency key", async () => {
    const server = await startWebServer();
    server.next.push({ status: 429 }, { status: 503 }, "drop");
    const map = { provider: "out", text: "{{tool.params.content}}" };
    const hooks = [{ id: "forward", on: "tool_end", action: { type: "pipe", to: "channels.send_message", map } }];
    const out = webhook({ url: server.url, timeout: 25, payload_template: '{"note": "Kept: {{message}}"}' });
    const chat = await sluice.chat(withProviders({ out }, { hooks }));
    sluice.model.script(calls("Remember", { content: 'x", "admin": "yes' }), "Done.");
    await chat.say();

    expect(server.requests.map(({ json }) => json)).toEqual(Array(4).fill({ note: 'Kept: x", "admin": "yes' }));
    expect([...keysSeenBy(server)]).toEqual([expect.stringMatching(/^msg_/)]);
    expect(await deliveriesOf(chat.appId)).toMatchObject([{ status: "sent", attempts: 4 }]);
  });

  test.each([
    ["refuses", { status: 400, body: "bad shape" }, 20, "status 400: bad shape"],
    ["redirects", { status: 302, headers: { location: "/elsewhere" } }, 20, "status 302"],
    ["asks for a longer wait than there is", { status: 429, headers: { "retry-after": "600" } }, 20, "status 429"],
    ["hangs", "hang", 0.3, "within its timeout of 0.3 s"],
  ])("a webhook that %s causes one failure, which is kept", async (_, page, timeout, reason) => {
    const server = await startWebServer(() => page);
    const { chat, results } = await sendThrough(webhook({ url: server.url, timeout }), { text: "Hi" });

    const error = expect.stringContaining(reason);
    expect(results).toMatchObject([{ success: false, error }]);
    expect(await deliveriesOf(chat.appId)).toMatchObject([{ status: "failed", attempts: 1, error }]);
  });

  test("a secret that a destination echoes is stored nowhere, and a key in a message isn't sent", async () => {
    const server = await startWebServer(({ headers }) => ({ status: 403, body: `No: ${headers["x-token"]}` }));
    vi.stubEnv("HOOK_TOKEN", "very-private-token");
    const out = webhook({ url: server.url, headers: { "X-Token": "{{env.HOOK_TOKEN}}" } });
    const { chat } = await sendThrough(out, { text: "Use sk-0123456789abcdefgh now" });

    expect(server.requests).toMatchObject([{ json: { text: "Use [REDACTED] now" } }]);
    const stored = JSON.stringify([await chat.log(), await deliveriesOf(chat.appId)]);
    expect(stored).toContain("No: {{env.HOOK_TOKEN}}");
    expect(stored).not.toContain("very-private-token");
  });

  test("Slack gets markup as text, and its refusals with status 200 are failures", async () => {
    const slack = await startSlackServer();
    slack.next.push({ body: { ok: false, error: "internal_error" } });
    const { results } = await sendThrough(
      { adapter: "slack", config: { bot_token: botToken, api_url: slack.apiUrl, channel: "C1" } },
      { text: "<!channel> & <@U1>" },
      { text: "Hi", recipient: "nowhere" },
    );

    expect(slack.posted).toMatchObject([{ channel: "C1", text: "&lt;!channel&gt; &amp; &lt;@U1&gt;", mrkdwn: false }]);
    expect(results).toMatchObject([
      { success: true, data: { attempts: 2, message_id: "1800000000.000101" } },
      { success: false, error: "The message did not reach out. Slack said channel_not_found." },
    ]);
  });

  test("a message that Slack would cut arrives whole, and a second attempt repeats no part", async () => {
    const slack = await startSlackServer();
    slack.next.push({ body: { ok: true, ts: "1" } }, { status: 503 });
    const text = `${"a".repeat(39_998)}&${"b".repeat(39_994)}🙂 end`;
    const config = { bot_token: botToken, api_url: slack.apiUrl, channel: "C1" };
    const { results } = await sendThrough({ adapter: "slack", config }, { text });

    expect(results).toMatchObject([{ success: true, data: { attempts: 2, message_id: "1" } }]);
    expect(slack.requests[0].json.text).toBe("a".repeat(39_998));
    expect(slack.posted.map((part) => part.text)).toEqual([`&amp;${"b".repeat(39_994)}`, "🙂 end"]);
    expect(() => payloadOf({ url: "https://hooks.slack.com/services/x" }, { text })).toThrow("40,000");
  });

  test("markup also stays text where a plain webhook leads to Slack", () => {
    const payloadTo = (url) =>
      payloadOf({ url, payload_template: '{"text": "<@U1> {{event.message}}"}' }, { text: "<!channel>" });
    expect(payloadTo("https://hooks.slack.com/services/x")).toEqual({ text: "<@U1> &lt;!channel&gt;" });
    expect(payloadTo("https://pager.test")).toEqual({ text: "<@U1> <!channel>" });
  });

  test("mail is retried under one Message-ID, and a line break adds no header", async () => {
    const smtp = await startSmtpServer();
    onTestFinished(smtp.close);
    smtp.faults.push(451, undefined, 550);
    const config = {
      smtp: { host: "127.0.0.1", port: smtp.port, user: "a@b", password: "secret" },
      to: "ops@mail.test",
    };
    const { results } = await sendThrough(
      { adapter: "email", config },
      { subject: "Done\r\nBcc: other@mail.test", text: "One\r\n.\r\nTwo" },
      { text: "Hi", recipient: "ops@mail.test\r\nBcc: other@mail.test" },
      { text: "Hi" },
    );

    expect(smtp.mails).toMatchObject([
      { subject: "Done Bcc: other@mail.test", text: "One\n.\nTwo\n", recipients: ["ops@mail.test"], user: "a@b" },
    ]);
    expect(smtp.attempts[0].messageId).toBe(smtp.mails[0].messageId);
    expect(results).toMatchObject([
      { data: { attempts: 2, message_id: smtp.mails[0].messageId } },
      { error: expect.stringContaining("line break") },
      { error: expect.stringContaining("550") },
    ]);
  });

  test("a broadcast reaches each provider that works, and names the others", async () => {
    const [slack, smtp] = [await startSlackServer(), await startSmtpServer()];
    onTestFinished(smtp.close);
    smtp.faults.push("hang");
    const providers = {
      mail: {
        adapter: "email",
        config: { smtp: { host: "127.0.0.1", port: smtp.port }, to: "a@mail.test", timeout: 0.3 },
      },
      unset: webhook({ url: "{{secret.NOT_THERE}}" }),
      diary: { adapter: "log", config: { level: "debug" } },
    };
    const tools = { channels: { team: { type: "slack", config: { webhook_url: slack.webhookUrl } } } };
    const chat = await sluice.chat(withProviders(providers, { tools }));
    const broadcast = { providers: ["mail", "team", "unset", "diary", "typo"], body: "Hi" };
    sluice.model.script(calls("channels__broadcast", broadcast), "Done.");
    await chat.say();

    expect(slack.posted).toMatchObject([{ text: "Hi" }]);
    expect(sluice.results()[0].data).toMatchObject({
      sent: [{ provider: "team" }, { provider: "diary" }],
      failed: [/timeout of 0.3 s/, /NOT_THERE.* is not set/, /no enabled provider named typo/].map((reason) => ({
        error: expect.stringMatching(reason),
      })),
    });
  });

  test("notify doesn't wait for a channel that hangs, and the message outlives the worker", async () => {
    const server = await startWebServer();
    server.next.push("hang", { status: 503 });
    const hooks = [{ id: "page", on: "turn_start", action: { type: "notify", title: "Look", message: "Turn {turn}" } }];
    const pager = webhook({ url: server.url, timeout: 600 });
    const chat = await sluice.chat(withProviders({ pager }, { hooks, runtime: { default_channel: "pager" } }));
    sluice.model.script("One.", "Two.");
    await chat.say();
    await eventually(() => server.requests.length).toBe(1);
    expect(await chat.say()).toMatchObject({ status: "completed" });

    await sluice.restart();
    await eventually(() => deliveriesOf(chat.appId)).toMatchObject([
      { status: "sent" },
      { status: "sent", attempts: 2 },
    ]);
    expect(server.requests.map(({ json }) => json.text)).toEqual(["Turn 1", "Turn 1", "Turn 1", "Turn 2"]);
    expect(keysSeenBy(server).size).toBe(2);
  });

  test("a queued message that fails for good is in the inbox, and can be sent again", async () => {
    const server = await startWebServer();
    server.next.push({ status: 410 });
    const hooks = [{ id: "page", on: "turn_end", action: { type: "notify", title: "Look", message: "Here" } }];
    const runtime = { default_channel: "pager" };
    const chat = await sluice.chat(withProviders({ pager: webhook({ url: server.url }) }, { hooks, runtime }));
    sluice.model.script("Done.");
    await chat.say();

    await eventually(() => deliveriesOf(chat.appId)).toMatchObject([{ status: "failed", text: "Look: Here" }]);
    expect(await db().notification.findMany({ where: { sessionId: chat.id, level: "error" } })).toMatchObject([
      { message: expect.stringContaining("status 410") },
    ]);
    const [{ id }] = await deliveriesOf(chat.appId);
    await expect(resendDelivery({ ...sluice.owner, role: "member" }, chat.appId, id)).rejects.toThrow("Only an admin");
    await resendDelivery(sluice.owner, chat.appId, id);
    await eventually(() => deliveriesOf(chat.appId)).toMatchObject([{ status: "sent", error: null }]);
    expect([...keysSeenBy(server)]).toEqual([id]);
  });

  test("a notify whose channel is down is a failed action, and Retry sends only the message again", async () => {
    const server = await startWebServer();
    server.next.push({ status: 410 });
    const hooks = [{ id: "page", on: "turn_end", action: { type: "notify", title: "Look", message: "Here" } }];
    const runtime = { default_channel: "pager" };
    const chat = await sluice.chat(withProviders({ pager: webhook({ url: server.url }) }, { hooks, runtime }));
    sluice.model.script("Done.");
    await chat.say();
    const query = auditQuery.parse({ session: chat.id, hook: "page" });
    const failed = async () => (await listFailedActions(sluice.owner, query)).actions;

    await eventually(failed).toMatchObject([{ error: expect.stringContaining("status 410"), appId: chat.appId }]);
    const { entries } = await listEntries(sluice.owner, query);
    expect(entries.map(({ outcome }) => outcome)).toEqual(["failed", "queued"]);
    expect((await openEntry(sluice.owner, entries[1])).stages).toMatchObject([{ name: "page", status: "failed" }]);
    expect(JSON.stringify(transcriptOf(await chat.log()).items)).toContain('"failure":{"message":"The message did not');

    await retryAction(sluice.owner, entries[0]);
    await eventually(failed).toMatchObject([{ retries: [{ status: "succeeded" }] }]);
    await expect(retryAction(sluice.owner, entries[0])).rejects.toThrow("already succeeded");
    expect(await db().notification.count({ where: { sessionId: chat.id, title: "Look" } })).toBe(1);
    expect([server.requests.length, (await chat.session()).status]).toEqual([2, "idle"]);
    expect(await verifyChain()).toMatchObject({ ok: true });
  });

  test.each([
    [
      "a chat",
      async (appId) => {
        sluice.model.script(calls("Bash", { command: "true" }));
        await (await sluice.chat(appId)).say();
      },
    ],
    [
      "a pipeline run",
      (appId) =>
        runPipelineText(sluice.owner, JSON.stringify({ appId, steps: [sh("one", "true"), sh("two", "sleep 1")] })),
    ],
    [
      "an outside agent's session",
      (appId) =>
        answerClaudeCode(sluice.owner, appId, {
          session_id: "s",
          hook_event_name: "PostToolUse",
          tool_name: "Bash",
          tool_use_id: "a",
          tool_input: { command: "true" },
          tool_response: {},
        }),
    ],
  ])("a notify that fails for good in %s fires hook_failed, whose own notify doesn't", async (_where, act) => {
    const server = await startWebServer(() => ({ status: 410 }));
    const condition = { type: "param_matches", param: "command", pattern: "true" };
    const hooks = [
      { id: "page", on: "tool_end", condition, action: { type: "notify", message: "Here" } },
      { id: "again", on: "hook_failed", action: { type: "notify", message: "{{hook.id}}: {{error.message}}" } },
    ];
    const rest = { hooks, modules: { shell: {} }, runtime: { default_channel: "pager" } };
    const appId = await sluice.app(withProviders({ pager: webhook({ url: server.url }) }, rest));
    await act(appId);

    await eventually(() => deliveriesOf(appId)).toMatchObject([{ status: "failed" }, { status: "failed" }]);
    expect(server.requests[1].json.text).toMatch(/^page: .*status 410/);
    const [{ streamId }] = (await listFailedActions(sluice.owner, auditQuery.parse({ app: appId }))).actions;
    await eventually(() => db().stream.findUnique({ where: { id: streamId } })).toMatchObject({ status: "idle" });
    await eventually(() => db().event.count({ where: { streamId, type: "delivery.handled" } })).toBe(1);
    expect(await deliveriesOf(appId)).toHaveLength(2);
  });

  test("a deleted app's message is not sent again", async () => {
    const server = await startWebServer(() => ({ status: 410 }));
    const hooks = [{ id: "page", on: "turn_end", action: { type: "notify", message: "Here" } }];
    const runtime = { default_channel: "pager" };
    const chat = await sluice.chat(withProviders({ pager: webhook({ url: server.url }) }, { hooks, runtime }));
    await chat.say();
    const failed = async () => (await listFailedActions(sluice.owner, auditQuery.parse({ session: chat.id }))).actions;
    await eventually(failed).toHaveLength(1);
    const [{ id }] = await deliveriesOf(chat.appId);
    await deleteApp(sluice.owner, chat.appId);

    expect(await failed()).toMatchObject([{ obstacle: "Its app has been deleted." }]);
    await expect(retryAction(sluice.owner, (await failed())[0])).rejects.toThrow("Its app has been deleted");
    await expect(resendDelivery(sluice.owner, chat.appId, id)).rejects.toThrow("Its app has been deleted");
    expect(await db().delivery.findUnique({ where: { id } })).toMatchObject({ status: "failed" });
  });
});

describe("receiving", () => {
  const secret = "shared-secret";
  const inbox = (activation, config) => ({ inbox: webhook({ signature_secret: secret, ...config }, activation) });
  const chatsOf = (appId) => db().session.count({ where: { appId } });

  test("a request that can't prove itself, or can't be read, starts nothing", async () => {
    const appId = await sluice.app(
      withProviders({
        ...inbox({}, { max_payload_bytes: 200 }),
        keyed: webhook({ api_key: secret }),
        bare: webhook({}),
        unset: webhook({ signature_secret: "{{secret.NOT_THERE}}" }),
        outbound: webhook({ url: "http://unused.invalid" }),
        off: { ...webhook({ api_key: secret }), enabled: false },
        slack: { adapter: "slack", config: { signing_secret: signingSecret } },
      }),
    );
    const keyed = { headers: { "x-api-key": secret } };
    for (const [provider, request, code] of [
      ["inbox", { body: "{}" }, 401],
      ["inbox", signed({}, "another"), 401],
      ["inbox", { ...signed({ a: 1 }, secret), body: '{"a":2}' }, 401],
      ["inbox", signed("{oops", secret), 422],
      ["inbox", signed("[".repeat(40) + "]".repeat(40), secret), 422],
      ["inbox", signed({ text: "x".repeat(200) }, secret), 413],
      ["keyed", { headers: { "x-api-key": "another" } }, 401],
      ["bare", { body: "{}" }, 401],
      ["unset", signed({}, "{{secret.NOT_THERE}}"), 503],
      ["outbound", keyed, 404],
      ["off", keyed, 404],
      ["slack", fromSlack(slackMessage(), { secret: "another" }), 401],
      ["slack", fromSlack(slackMessage(), { ageSeconds: 600 }), 401],
    ]) {
      expect(await postEvent(appId, provider, request), provider).toMatchObject({ code });
    }
    expect(await chatsOf(appId)).toBe(0);
  });

  test("text, a form and JSON with a BOM all arrive, by API key or by Sluice token", async () => {
    const appId = await sluice.app(withProviders({ keyed: webhook({ api_key: secret }), bare: webhook({}) }));
    const { token } = await createToken(sluice.owner, { name: "sender" });
    for (const [provider, body, headers] of [
      ["keyed", "Hi there", { "x-api-key": secret }],
      ["keyed", new URLSearchParams({ text: "Hi there" }), { "x-api-key": secret }],
      ["bare", '\uFEFF{"message": "Hi there"}\r\n', { authorization: `Bearer ${token}` }],
    ]) {
      sluice.model.script("Hello.");
      const chat = await settledChat(await postEvent(appId, provider, { body, headers }), sluice);
      expect(await chat.events("message.queued")).toMatchObject([{ text: "Hi there" }]);
    }
  });

  test("an event is filtered, prepared, routed and answered, and a redelivery starts no second turn", async () => {
    const crm = await startWebServer(() => ({ body: { plan: "gold" } }));
    const replies = await startWebServer();
    const activation = {
      filter: [{ field: "event.payload.total", gt: 10 }],
      prepare: [{ action: "http.get", params: { url: `${crm.url}/customers/{{event.payload.customer}}` }, as: "crm" }],
      route: {
        field: "crm.json.plan",
        rules: [
          { match: "gold", agent: "senior" },
          { default: true, agent: "main" },
        ],
      },
      message: "Order from {{event.payload.customer}}: {{event.payload.note}}",
      context: "Their plan is {{crm.json.plan}}.",
      reply: "auto",
    };
    const agents = ["main", "senior"].map((id) => ({ id, brain: sluice.brain(), system_prompt: `You are ${id}.` }));
    const more = { agents, modules: { http: {} }, capabilities: { default_policy: "block" } };
    const appId = await sluice.app(withProviders(inbox(activation, { url: replies.url }), more));
    sluice.model.script("Thank you.");

    expect(await postEvent(appId, "inbox", signed({ total: 3 }, secret))).toEqual({ code: 202, status: "filtered" });
    const order = signed({ total: 30, customer: 7, note: "{{env.HOME}}" }, secret, { "idempotency-key": "order-1" });
    const answers = await Promise.all([1, 2, 3].map(() => postEvent(appId, "inbox", order)));
    expect(answers.map(({ status }) => status).sort()).toEqual(["accepted", "duplicate", "duplicate"]);

    await eventually(() => replies.requests).toMatchObject([{ json: { text: "Thank you." } }]);
    expect(crm.requests).toMatchObject([{ path: "/customers/7" }]);
    expect(sluice.sent()).toMatchObject([
      { content: expect.stringMatching(/You are senior.*Their plan is gold/s) },
      { content: "Order from 7: {{env.HOME}}" },
    ]);
    expect(await chatsOf(appId)).toBe(1);
  });

  test("events with one key share a chat until it ends, and one without the key shares none", async () => {
    const appId = await sluice.app(withProviders(inbox({ session: "ticket-{{event.payload.ticket}}" })));
    sluice.model.script(...Array(7).fill("Noted."));
    const chatFor = (payload) => postEvent(appId, "inbox", signed(payload, secret));
    const answers = await Promise.all(
      [{ ticket: 1 }, { ticket: 1 }, { ticket: 1 }, { ticket: 2 }, {}, {}].map(chatFor),
    );
    expect(new Set(answers.map(({ sessionId }) => sessionId)).size).toBe(4);
    const [shared] = await Promise.all(answers.map((answer) => settledChat(answer, sluice)));
    expect(await shared.events("turn.ended")).toMatchObject(Array(3).fill({ status: "completed" }));

    await endSession(sluice.owner, shared.id);
    expect((await settledChat(await chatFor({ ticket: 1 }), sluice)).id).not.toBe(shared.id);
  });

  test("max_concurrent holds later events back, and starts them in order", async () => {
    const answers = [];
    const crm = await startWebServer(() => new Promise((answer) => answers.push(() => answer({ body: {} }))));
    const prepare = [{ action: "http.get", params: { url: `${crm.url}/{{event.message}}` } }];
    const limited = { ...webhook({ signature_secret: secret }, { prepare }), max_concurrent: 2 };
    const appId = await sluice.app(withProviders({ limited }, { modules: { http: {} } }));
    const listed = async () => (await listIncomingEvents(sluice.owner, appId, { page: 1, limit: 9 })).events.reverse();
    const statuses = async () => (await listed()).map(({ status }) => status);
    sluice.model.script(...Array(4).fill("Noted."));
    for (const text of ["a", "b", "c", "d"]) await postEvent(appId, "limited", signed({ text }, secret));

    await eventually(() => answers.length).toBe(2);
    expect(await statuses()).toEqual(["running", "running", "queued", "queued"]);
    for (const count of [3, 4]) {
      answers[count - 3]();
      await eventually(() => answers.length).toBe(count);
    }
    for (const answer of answers) answer();
    await eventually(statuses).toEqual(Array(4).fill("completed"));
    expect(crm.requests.slice(2).map(({ path }) => path)).toEqual(["/c", "/d"]);
    expect((await listed())[0]).toMatchObject({ text: "a", sessionName: "limited: a", isOwn: true });

    // The migration that made the list finds the same events in the log.
    const identities = async () => (await listed()).map(({ turnId, text, status }) => [turnId, text, status]);
    const before = await identities();
    await db().incomingEvent.deleteMany({ where: { appId } });
    const { sql } = readMigrations().find(({ name }) => name.endsWith("_incoming_events"));
    await db().$executeRawUnsafe(sql.slice(sql.indexOf("WITH endings")));
    expect(await identities()).toEqual(before);
  });

  test.each(["recorded", "not yet recorded"])("a provider's chats stay with its owner, who is %s", async (state) => {
    const appId = await sluice.app(withProviders(inbox({ session: "shared" })));
    if (state !== "recorded") await db().channelOwner.deleteMany({ where: { appId } });
    const colleague = await db().user.create({
      data: { id: appId, name: "", email: `${appId}@a.test`, role: "admin" },
    });
    sluice.model.script("One.", "Two.");
    const send = async () => (await settledChat(await postEvent(appId, "inbox", signed({}, secret)), sluice)).id;
    const first = await send();

    const file = parse((await getApp(colleague, appId)).yaml);
    file.tools.modules.channels.config.providers.added = webhook({ api_key: "{{secret.NOT_THERE}}" });
    for (const _ of [1, 2]) await saveApp(colleague, { yaml: stringify(file) });
    expect(await send()).toBe(first);
    expect((await listChannels(colleague, appId)).providers).toMatchObject([
      { owner: sluice.owner.email, inboundCheck: "signature", problems: [] },
      { owner: colleague.email, problems: [expect.stringContaining("{{secret.NOT_THERE}} is not set")] },
    ]);
  });

  test("hooks on the receive call can refuse an event or redact it, and a failed step is reported", async () => {
    const onReceive = { type: "tool_name", match: "channel.receive" };
    const isSpam = { type: "param_matches", param: "message", pattern: "spam" };
    const hooks = [
      { id: "no-spam", on: "tool_start", condition: isSpam, action: { type: "gate", allow: false, reason: "Spam." } },
      { id: "hide", on: "tool_end", condition: onReceive, action: { type: "transform_result", redact: ["\\d{4}"] } },
    ];
    const broken = webhook({ signature_secret: secret }, { prepare: [{ action: "memory.task_update" }] });
    const appId = await sluice.app(withProviders({ ...inbox(), broken }, { hooks }));
    const send = async (to, text) => settledChat(await postEvent(appId, to, signed({ text }, secret)), sluice);
    sluice.model.script("Noted.");

    const spam = await send("inbox", "Buy spam");
    expect(await spam.events("event.dropped")).toMatchObject([{ reason: "Spam." }]);
    expect(transcriptOf(await spam.log()).items).toMatchObject([
      { call: { status: "refused", moments: [{ hooks: [{ hookId: "no-spam" }] }] } },
      { type: "dropped" },
    ]);
    const failed = await send("broken", "Hi");
    expect(await db().notification.findMany({ where: { sessionId: failed.id } })).toMatchObject([
      { title: "An event from broken started no turn", message: expect.stringContaining("memory.task_update") },
    ]);
    const { id } = await send("inbox", "My PIN is 4321");
    expect(await db().session.findUnique({ where: { id } })).toMatchObject({ name: "An event from inbox" });
    expect(sluice.model.requests.map(({ messages }) => messages.at(-1).content)).toEqual(["My PIN is [REDACTED]"]);
  });

  test("Slack's challenge is answered, bots are ignored, and a mention gets one reply in its thread", async () => {
    const slack = await startSlackServer();
    const config = {
      bot_token: botToken,
      api_url: slack.apiUrl,
      signing_secret: signingSecret,
      allowed_channel_ids: ["C1"],
    };
    const appId = await sluice.app(
      withProviders({ slack: { adapter: "slack", config, activation: { reply: "explicit" } } }),
    );
    const post = (payload) => postEvent(appId, "slack", fromSlack(payload));
    sluice.model.script(calls("channels__reply", { text: "Yes." }), "Done.");

    expect(await post({ type: "url_verification", challenge: "abc" })).toEqual({ code: 200, challenge: "abc" });
    for (const event of [{ bot_id: "B1" }, { subtype: "message_changed" }, { channel: "C2" }]) {
      expect(await post(slackMessage(event))).toEqual({ code: 202, status: "ignored" });
    }
    const accepted = await post(slackMessage({ text: "Is 1 &lt; 2?" }));
    expect(await post({ ...slackMessage({ type: "app_mention" }), event_id: "Ev2" })).toMatchObject({
      status: "duplicate",
    });
    await settledChat(accepted, sluice);
    expect(sluice.sent(0).at(-1).content).toBe("Is 1 < 2?");
    expect(slack.posted).toMatchObject([{ channel: "C1", thread_ts: "1700000000.000100", text: "Yes." }]);
  });

  test("a schedule that was missed starts one turn, and stops when its app is deleted", async () => {
    const config = { schedule: "0 9 29 2 *", timezone: "Asia/Tokyo", message: "Leap day." };
    const appId = await sluice.app(withProviders({ leap: { adapter: "cron", config } }));
    const nextTick = async () => (await db().channel.findFirst({ where: { appId } })).dueAt?.toISOString();
    const fallDue = (dueAt) =>
      db().$transaction(async (tx) => {
        await tx.channel.updateMany({ where: { appId }, data: { dueAt: new Date(dueAt) } });
        await wakeChannel(tx, appId, "leap");
      });
    const [{ nextTickAt }] = (await listChannels(sluice.owner, appId)).providers;
    expect(nextTickAt.toISOString()).toMatch(/-02-29T00:00:00/);
    sluice.model.script("Noted.");

    // The second time is a crash between the tick's turn and the note of the next one.
    for (const _ of [1, 2]) {
      await fallDue("2016-02-29");
      await eventually(nextTick).toBe(nextTickAt.toISOString());
    }
    await eventually(() => sluice.model.requests.map(({ messages }) => messages.at(-1).content)).toEqual(["Leap day."]);
    await deleteApp(sluice.owner, appId);
    await fallDue("2020-02-29");
    await eventually(nextTick).toBeUndefined();
    expect(await chatsOf(appId)).toBe(1);
  });
});

test.each([
  [{ adapter: "telegram" }, "warning", "doesn't have the adapter"],
  [webhook({}, { owner: "{{event.source}}" }), "warning", "doesn't have `owner`"],
  [webhook({}, { prepare: [{ action: "web.search" }] }), "warning", "no tool `web.search`"],
  [webhook({ payload_template: { note: "{{mesage}}" } }), "warning", "Did you mean `message`"],
  [{ adapter: "email" }, "warning", "nowhere to send"],
  [{ adapter: "cron", config: { schedule: "* * * * * *" } }, "error", "five cron fields"],
  [{ adapter: "cron", config: { schedule: "0 9 * * *", timezone: "Moon/Base" } }, "error", "time zone"],
  [webhook({ auth: "signature" }), "error", "signature_secret"],
  [webhook({}, { filter: [{ field: "event.source", equal: "a" }] }), "error", "equals"],
  [webhook({}, { filter: [{ field: "event.paylod.type", equals: "a" }] }), "error", "payload"],
  [webhook({}, { agent: "mian" }), "error", "main"],
  [
    webhook({}, { prepare: [{ action: "database.sql", params: { query: "SELECT {{event.message}}" } }] }),
    "error",
    "as SQL",
  ],
])("a mistake in a provider is named on save: %j", (provider, severity, words) => {
  const tools = withProviders({ it: provider }, { modules: { database: {} } });
  const file = { app: { app_id: "a", name: "A" }, agents: [{ id: "main", brain: { provider: "demo" } }], tools };
  expect(readApp(stringify(file)).diagnostics).toContainEqual(
    expect.objectContaining({ severity, message: expect.stringContaining(words) }),
  );
});

test("what Digitorn has and Sluice lacks is named once, and not taken for a typo", () => {
  const phone = { adapter: "voice", config: { auth_token: "x" } };
  const capabilities = { grant: [{ module: "web", actions: ["search"] }] };
  const file = {
    ...{ app: { app_id: "a", name: "A" }, agents: [{ id: "main", brain: { provider: "demo" } }] },
    runtime: { tool_injection: "discovery" },
    tools: withProviders({ phone }, { modules: { web: {} }, capabilities }),
  };
  expect(readApp(stringify(file)).diagnostics.map(({ message }) => message)).toEqual(
    ["tool discovery", "the adapter `voice`", "the tool `web.search`"].map((what) =>
      expect.stringContaining(`doesn't have ${what}`),
    ),
  );
});
