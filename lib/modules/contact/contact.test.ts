import { symlinkSync, truncateSync, writeFileSync } from "node:fs";
import path from "node:path";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { GET as attachmentRoute } from "@/app/api/v1/attachments/[id]/route";
import { attachmentIn } from "@/lib/core/attachment";
import { pipelines } from "@/lib/core/catalog/pipelines";
import { newId } from "@/lib/core/ids";
import { limits } from "@/lib/core/limits";
import { forgetSettings } from "@/lib/host/settings";
import { createToken } from "@/lib/services/accounts/tokens";
import { readInbox } from "@/lib/services/inbox/inbox";
import { callTool } from "@/lib/services/pipelines/tools";
import { getContact, saveContact, sendTest } from "@/lib/services/settings/contact";
import { deleteProvider, listContactProviders, saveProvider } from "@/lib/services/settings/contact-providers";
import { db } from "@/lib/store/db";
import { eventually, useSluice } from "@/test/chat";
import { png, startProviderServer } from "@/test/provider-server";
import { startSmtpServer } from "@/test/smtp-server";
import { contactTools } from "./contact-tools";
import { tellUser } from "./tell-user";

const sluice = useSluice();
const accountSid = `AC${"0".repeat(32)}`;
let smtp;
let api;

const forms = {
  mail: () => ({ url: smtp.url, user: "post@100%", secret: "secret", from: "Sluice <sluice@example.com>" }),
  twilio: () => ({ url: api.url, accountSid, secret: "made-up-token", from: "+1 202 555 0100" }),
  images: () => ({ url: api.url, model: "painter", secret: "made-up-key" }),
};
const setUp = (kind, changes = {}) => saveProvider(sluice.owner, { kind, form: { ...forms[kind](), ...changes } });
const call = (tool, args, as = sluice.owner) => callTool(as, tool, args, AbortSignal.timeout(25_000));
const inbox = async () => (await readInbox(sluice.owner, { page: 1, limit: 50 })).notifications;

/** Calls a tool as an agent, and gives its whole result. */
async function agentCalls(name, args, chat) {
  chat ??= await sluice.chat({ modules: { pipelines: {}, workspace: {} } });
  sluice.model.script({ calls: [{ name, args }] }, "Done.");
  await chat.say();
  return (await chat.events("call.finished")).at(-1).result;
}

async function newMember() {
  const id = newId("usr");
  return db().user.create({ data: { id, name: "Member", email: `${id}@example.com` } });
}

async function download(id, as = sluice.owner) {
  const headers = { authorization: `Bearer ${(await createToken(as, { name: "test" })).token}` };
  return attachmentRoute(new Request("http://localhost/api", { headers }), { params: { id } });
}

function setEnvironment(variables) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  forgetSettings();
}

beforeEach(async () => {
  [smtp, api] = await Promise.all([startSmtpServer(), startProviderServer()]);
  await db().notification.deleteMany();
  for (const kind of Object.keys(forms)) await setUp(kind);
  await saveContact(sluice.owner, { email: "me@example.com", phone: "+1 (202) 555-0143" });
});

afterEach(async () => {
  vi.unstubAllEnvs();
  forgetSettings();
  await Promise.all([smtp.close(), api.close()]);
});

describe("messages", () => {
  test("go to the inbox unless told otherwise, with a way back to where they came from", async () => {
    const chat = await sluice.chat({ modules: { pipelines: {} } });
    await agentCalls("notify_user", { message: "<b>Built</b>" }, chat);
    await call("notify_user", { message: "Shipped", title: "Release" });

    expect(await inbox()).toMatchObject([
      { title: "Release", message: "Shipped", runId: expect.stringMatching(/^run_/), sessionId: null },
      { title: "From Test app", message: "<b>Built</b>", runId: null, sessionId: chat.id },
    ]);
    expect(smtp.attempts).toEqual([]);
  });

  test("a mail reaches only the caller, whatever its arguments say", async () => {
    const message = "\r\nTide report ☂:\r\nBcc: other@example.com\r\n.\r\nHigh at six";
    await call("notify_user", { channel: "email", message, to: "other@example.com" });
    const member = await newMember();
    await call("notify_user", { channel: "email", message: "Hi", title: "A\nBcc: other@example.com" }, member);

    expect(smtp.mails).toMatchObject([
      { recipients: ["me@example.com"], subject: "Tide report ☂", user: "post@100%", from: { name: "Sluice" } },
      { recipients: [member.email], subject: "A Bcc: other@example.com" },
    ]);
    expect(smtp.mails[0].text).toContain("\n.\nHigh at six");
  });

  test("mail falls to SMTP_URL, and a server in Settings comes before it", async () => {
    setEnvironment({ SMTP_URL: smtp.url, SMTP_FROM: "env@example.com" });
    await sendTest(sluice.owner, "email");
    await deleteProvider(sluice.owner, "mail");
    await sendTest(sluice.owner, "email");
    expect(smtp.mails.map(({ from }) => from.address)).toEqual(["sluice@example.com", "env@example.com"]);
  });

  test("texts and calls go through Twilio, and what is said stays text", async () => {
    await call("notify_user", { channel: "sms", message: "Tea & <cake>" });
    await call("call_user", { message: "</Say><Dial>1</Dial>\u0007 & done" });

    const authorization = `Basic ${btoa(`${accountSid}:made-up-token`)}`;
    const numbers = { From: "+12025550100", To: "+12025550143" };
    const Twiml = expect.stringContaining("<Response><Say>&lt;/Say&gt;&lt;Dial&gt;1&lt;/Dial&gt;  &amp; done</Say>");
    expect(api.requests).toEqual([
      {
        path: `/2010-04-01/Accounts/${accountSid}/Messages.json`,
        authorization,
        body: { ...numbers, Body: "Tea & <cake>" },
      },
      { path: `/2010-04-01/Accounts/${accountSid}/Calls.json`, authorization, body: { ...numbers, Twiml } },
    ]);
  });

  test.each([
    ["notify_user", "a".repeat(1600), false, 1600],
    ["notify_user", "🌊".repeat(9000), true, 1600],
    ["call_user", "a".repeat(3900), false, 4000],
    ["call_user", "&".repeat(9000), true, 4000],
  ])("%s is cut only past Twilio's limit (%#)", async (tool, message, cut, limit) => {
    expect(await call(tool, { channel: "text", message })).toMatchObject({ data: { cut } });
    const { Body, Twiml } = api.requests[0].body;
    expect((Body ?? Twiml).length).toBeLessThanOrEqual(limit);
    expect(/cut at|too long/.test(Body ?? Twiml)).toBe(cut);
  });
});

describe("failures", () => {
  const mail = ["notify_user", { channel: "email", message: "Hi" }];
  const sms = ["notify_user", { channel: "sms", message: "Hi" }];
  const ring = ["call_user", { message: "Hi" }];
  const draw = ["generate_image", { prompt: "A heron" }];
  const without = (kind) => () => deleteProvider(sluice.owner, kind);
  const answering = (status, body) => () => api.answers.push({ status, body });

  test.each([
    ["no mail server", mail, without("mail"), /Settings > Providers, or set SMTP_URL/, undefined],
    ["no Twilio account", ring, without("twilio"), /Twilio account under Settings/, undefined],
    ["no images API", draw, without("images"), /images API under Settings/, undefined],
    ["no phone number", sms, () => saveContact(sluice.owner, {}), /Settings > Contact/, undefined],
    ["a wrong password", mail, () => setUp("mail", { secret: "stale" }), /Wrong password/, undefined],
    ["a busy mail server", mail, () => smtp.faults.push(451), /451/, true],
    ["a refused number", sms, answering(400, { code: 21211, message: "Bad number" }), /400.*Bad number/, undefined],
    ["Twilio's rate limit", sms, answering(429, { message: "Slow down" }), /Slow down/, true],
    ["Twilio unreachable", ring, () => api.close(), /No answer came from Twilio/, true],
    ["a refused key", draw, answering(401, { error: { message: "Not made-up-key" } }), /Not \[secret\]/, undefined],
    ["a busy images API", draw, answering(503, {}), /503/, true],
    ["an answer that is no image", draw, answering(200, { data: [{ b64_json: btoa("<svg/>") }] }), /no PNG/, undefined],
  ])("%s fails the call, and says whether that is temporary", async (_, [tool, args], arrange, error, passing) => {
    await arrange();
    const result = await agentCalls(tool, args);
    expect(result.error).toMatch(error);
    expect(result.metadata.passing).toBe(passing);
  });

  test("a call that is repeated leaves one inbox entry and one image, and mails with one Message-ID", async () => {
    const { id } = await sluice.chat();
    async function twice(name, args) {
      const tool = pipelines.tools.find(({ shortName }) => shortName === name);
      const { run } = contactTools.find((code) => code.id === tool.id);
      const session = { id, userId: sluice.owner.id };
      const context = {
        db: db(),
        session,
        origin: { streamId: id },
        idempotencyKey: newId("key"),
        signal: new AbortController().signal,
      };
      expect(await run(tool.input.parse(args), context)).toEqual(await run(tool.input.parse(args), context));
    }
    await twice("notify_user", { title: "Once", message: "Hi" });
    await twice(...draw);
    await twice(...mail);

    expect(await inbox()).toHaveLength(1);
    expect(api.requests).toHaveLength(1);
    expect(smtp.mails[1].messageId).toBe(smtp.mails[0].messageId);
  });
});

describe("files and images", () => {
  test("a later step sends a generated image by its id, by its URL or whole", async () => {
    const send = (id, image, channel) => ({ id, toolName: "send_image_to_user", args: { image, channel } });
    const { data: run } = await call("run_tool_pipeline", {
      steps: [
        { id: "draw", toolName: "generate_image", args: { prompt: "A grey heron!", size: "256x256" } },
        send("by_id", "{{steps.draw.image.id}}", "inbox"),
        send("by_url", "{{steps.draw.image.url}}", "inbox"),
        send("whole", "{{steps.draw.image}}", "email"),
      ],
    });

    const image = attachmentIn(run.steps[0].output);
    expect(image).toMatchObject({ name: "a-grey-heron.png", type: "image/png", size: png.length });
    expect(api.requests).toMatchObject([
      { authorization: "Bearer made-up-key", body: { model: "painter", size: "256x256", response_format: "b64_json" } },
    ]);
    expect(await inbox()).toMatchObject([{ attachment: image }, { attachment: image }]);
    expect(smtp.mails[0].attachments).toMatchObject([{ filename: image.name, mimeType: "image/png" }]);
    expect(Buffer.from(smtp.mails[0].attachments[0].content)).toEqual(png);
    expect(Buffer.from(await (await download(image.id)).arrayBuffer())).toEqual(png);

    const member = await newMember();
    expect((await download(image.id, member)).status).toBe(404);
    expect((await call("send_image_to_user", { image: image.id }, member)).error).toMatch(/no stored file/);
  });

  test("a file is sent as it was then, and is served as a download that runs no script", async () => {
    const chat = await sluice.chat({ modules: { pipelines: {}, workspace: {} } });
    await agentCalls("WsWrite", { path: "out/größe.html", content: "<script>1</script>" }, chat);
    const { data } = await agentCalls("send_file_to_user", { path: "out/größe.html" }, chat);
    await agentCalls("WsWrite", { path: "out/größe.html", content: "later" }, chat);

    const response = await download(data.file.id);
    expect(await response.text()).toBe("<script>1</script>");
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "application/octet-stream",
      "content-disposition": expect.stringMatching(/^attachment;.*gr%C3%B6%C3%9Fe\.html$/),
      "content-security-policy": expect.stringMatching(/^sandbox;/),
    });
  });

  test("a step takes a file from a chat's disk, within that folder and within the limit", async () => {
    const { id: agentId } = await sluice.chat();
    const inWorkdir = (name) => path.join(sluice.home, "workdirs", agentId, name);
    for (const name of ["chart.png", "full.bin", "over.bin"]) writeFileSync(inWorkdir(name), png);
    truncateSync(inWorkdir("full.bin"), limits.attachmentBytes);
    truncateSync(inWorkdir("over.bin"), limits.attachmentBytes + 1);
    writeFileSync(inWorkdir("../outside.txt"), "not the chat's");
    symlinkSync("../outside.txt", inWorkdir("link.txt"));
    const sendFile = (file, as) => call("send_file_to_user", { agentId, file }, as);

    expect((await call("send_image_to_user", { agentId, image: "chart.png" })).data.image.size).toBe(png.length);
    expect((await sendFile("full.bin")).data.file.size).toBe(limits.attachmentBytes);
    expect((await sendFile("over.bin")).error).toMatch(/limit of 16 MiB/);
    for (const file of ["none.txt", "../outside.txt", "link.txt"])
      expect((await sendFile(file)).error).toMatch(/no file/);
    expect((await sendFile("chart.png", await newMember())).error).toMatch(/no chat/);
    writeFileSync(inWorkdir("notes.txt"), "words");
    expect((await call("send_image_to_user", { agentId, image: "notes.txt" })).error).toMatch(/not an image/);
    expect(await inbox()).toHaveLength(2);
  });
});

describe("tellUser", () => {
  const tell = (key) =>
    db().$transaction((tx) =>
      tellUser(tx, { userId: sluice.owner.id, key, runId: "run_1", title: "It failed", message: "No tide" }),
    );
  const mailJobs = () => db().$queryRaw`SELECT id FROM graphile_worker.jobs WHERE queue_name = 'mail'`;

  test("writes once to the inbox, and mails it when the server takes it", async () => {
    smtp.faults.push(451);
    await tell("first");
    await tell("first");
    await eventually(async () => {
      await db().$executeRaw`
        SELECT graphile_worker.reschedule_jobs(array_agg(id), run_at := now())::text
        FROM graphile_worker.jobs WHERE queue_name = 'mail' AND locked_by IS NULL`;
      return mailJobs();
    }).toEqual([]);

    expect(await inbox()).toMatchObject([{ level: "error", title: "It failed", runId: "run_1" }]);
    expect(smtp.attempts).toHaveLength(2);
    expect(smtp.mails).toMatchObject([
      { subject: "It failed", text: expect.stringMatching(/No tide\s+http.*\/runs\/run_1/) },
    ]);
  });

  test("says in the inbox that the mail was refused", async () => {
    smtp.faults.push(550);
    await tell("refused");
    await eventually(inbox).toMatchObject([
      { level: "warning", message: expect.stringContaining("550") },
      { level: "error" },
    ]);
  });

  test("queues no mail where none is set up", async () => {
    await deleteProvider(sluice.owner, "mail");
    await sluice.restart(async () => {
      await tell("no mail");
      expect(await mailJobs()).toEqual([]);
    });
    expect(await inbox()).toHaveLength(1);
  });
});

describe("settings", () => {
  test("a secret is stored encrypted, is kept when left blank, and never follows a new address", async () => {
    await setUp("images", { secret: "", model: "gpt-image-1" });
    await expect(setUp("images", { secret: "", url: `${api.url}/other` })).rejects.toThrow(/enter the API key again/);
    const { image } = await sendTest(sluice.owner, "image");

    expect(image.type).toBe("image/png");
    expect(api.requests[0].authorization).toBe("Bearer made-up-key");
    expect(api.requests[0].body).not.toHaveProperty("response_format");
    const stored = [
      await listContactProviders(sluice.owner),
      await db().preference.findMany(),
      await db().event.findMany({ where: { streamId: "server" } }),
    ];
    expect(JSON.stringify(stored)).not.toContain("made-up");
  });

  test("a secret from under another SLUICE_SECRET asks to be entered again", async () => {
    setEnvironment({ SLUICE_SECRET: "another" });
    expect((await listContactProviders(sluice.owner)).twilio.secret).toBe("unreadable");
    await expect(sendTest(sluice.owner, "sms")).rejects.toThrow(/enter it again/);
  });

  test("bad input is refused, and what was saved stays", async () => {
    const saved = () => Promise.all([listContactProviders(sluice.owner), getContact(sluice.owner)]);
    const before = await saved();
    for (const [save, message] of [
      [() => setUp("mail", { url: smtp.url.replace("//", "//me:pw@") }), /no password/],
      [() => setUp("mail", { url: `${smtp.url}?x=1` }), /looks like/],
      [() => setUp("mail", { from: "a@example.com\nBcc: b@example.com" }), /sender/],
      [() => setUp("mail", { user: "" }), /user name/],
      [() => setUp("twilio", { accountSid: "../x" }), /account SID/],
      [() => setUp("images", { url: "not a URL" }), /base URL/],
      [() => saveContact(sluice.owner, { email: "a@example.com, b@example.com" }), /one email address/],
      [() => saveContact(sluice.owner, { phone: "555 0143" }), /country code/],
    ]) {
      await expect(save()).rejects.toThrow(message);
    }
    expect(await saved()).toEqual(before);
  });

  test("a member has their own details, and no say over providers", async () => {
    const member = await newMember();
    expect(await getContact(member)).toEqual({ email: member.email, phone: null, canMail: true, canPhone: true });
    for (const deed of [
      () => listContactProviders(member),
      () => saveProvider(member, { kind: "mail", form: forms.mail() }),
      () => deleteProvider(member, "mail"),
      () => sendTest(member, "image"),
    ]) {
      await expect(deed()).rejects.toMatchObject({ code: "forbidden" });
    }
  });
});
