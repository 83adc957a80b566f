import { describeAttachment } from "@/lib/core/attachment";
import { callUser, generateImage, notifyUser, sendFileToUser, sendImageToUser } from "@/lib/core/catalog/contact-tools";
import { pipelines } from "@/lib/core/catalog/pipelines";
import { SluiceError } from "@/lib/core/errors";
import { imageTypeOf } from "@/lib/core/file-types";
import { isRunId } from "@/lib/core/ids";
import { excerpt } from "@/lib/core/text";
import { implementTool, type ToolContext } from "@/lib/modules/module";
import { findChat } from "@/lib/modules/pipelines/find-chat";
import { attachOnce, type NamedBytes, type StoredFile } from "@/lib/store/inbox/attachments";
import { addNotification } from "@/lib/store/inbox/notifications";
import { drawImage } from "./draw-image";
import { findStored, readSessionFile } from "./find-file";
import { mailUser } from "./mail";
import { phoneUser, textUser } from "./phone";
import type { ContactTarget } from "./provider";

type Context = ToolContext<typeof pipelines>;

interface Note {
  channel: "inbox" | "email";
  message: string;
  title?: string;
  file?: StoredFile;
}

const titleBytes = 200;

const notify = implementTool(pipelines, notifyUser, async ({ channel, message, title }, context) => {
  if (channel === "inbox" || channel === "email") {
    return { data: { ...(await deliver({ channel, message, title }, context)), cut: false } };
  }
  return { data: { channel, ...(await textUser(title ? `${title}\n${message}` : message, targetOf(context))) } };
});

const call = implementTool(pipelines, callUser, async ({ message }, context) => ({
  data: await phoneUser(message, targetOf(context)),
}));

const sendFile = implementTool(pipelines, sendFileToUser, async ({ file: name, agentId, ...note }, context) => {
  const file = await storedCopy(name, agentId, context);
  return { data: { ...(await deliver({ ...note, file }, context)), file: describeAttachment(file) } };
});

const sendImage = implementTool(pipelines, sendImageToUser, async ({ image, agentId, ...note }, context) => {
  const file = await storedCopy(image, agentId, context);
  if (!imageTypeOf(file.name)) {
    throw new SluiceError("invalid", `${excerpt(file.name)} is not an image. Send it with send_file_to_user.`);
  }
  return { data: { ...(await deliver({ ...note, file }, context)), image: describeAttachment(file) } };
});

const generate = implementTool(pipelines, generateImage, async (request, context) => {
  const image = await keep(context, () => drawImage(request, targetOf(context)));
  return { data: { image: describeAttachment(image) } };
});

export const contactTools = [notify, call, sendFile, sendImage, generate];

function targetOf({ db, session, idempotencyKey, signal }: Context): ContactTarget {
  return { db, userId: session.userId, key: idempotencyKey, signal };
}

function keep({ db, session, origin, idempotencyKey }: Context, make: () => Promise<NamedBytes>) {
  return attachOnce(db, { userId: session.userId, streamId: origin.streamId, key: idempotencyKey }, make);
}

async function storedCopy(name: string, agentId: string | undefined, context: Context): Promise<StoredFile> {
  const target = targetOf(context);
  const read = async () => readSessionFile(agentId ? await findChat(agentId, context) : context.session, name, target);
  return (await findStored(name, target)) ?? keep(context, read);
}

async function deliver({ channel, message, title: given, file }: Note, context: Context) {
  const target = targetOf(context);
  const title = given?.trim();
  if (channel === "email") {
    const firstLine = /\S.*/.exec(message)?.[0].trimEnd().replace(/:$/, "");
    const subject = excerpt(title || firstLine || file?.name || "A message from Sluice", titleBytes);
    return { channel, to: await mailUser({ subject, text: message || subject, file }, target) };
  }

  const { streamId } = context.origin;
  const isRun = isRunId(streamId);
  await addNotification(target.db, {
    key: target.key,
    userId: target.userId,
    ...(isRun ? { runId: streamId } : { sessionId: context.session.id }),
    level: "info",
    title: excerpt(title || `From ${isRun ? "a pipeline" : context.app.app.name}`, titleBytes),
    message,
    attachmentId: file?.id,
  });
  return { channel, to: "inbox" };
}
