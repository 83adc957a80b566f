import { z } from "zod";
import { imageTypeOf } from "./file-types";
import { isObject, type Json } from "./json";
import { field } from "./spec/field";

/** A stored file as tools and pages see it. */
export const attachment = z.object({
  id: field("Id", "A later step passes this to send the file.", z.string()),
  name: field("Name", "Its file name.", z.string()),
  type: field("Type", "Its media type.", z.string()),
  size: field("Size", "In bytes.", z.int()),
  url: field("URL", "The path at which Sluice serves it to its owner.", z.string()),
});

export type Attachment = z.infer<typeof attachment>;

export function describeAttachment({ id, name, size }: Pick<Attachment, "id" | "name" | "size">): Attachment {
  const type = imageTypeOf(name) ?? "application/octet-stream";
  return { id, name, type, size, url: `/api/v1/attachments/${id}` };
}

/** Finds an attachment's id in a text, which may be the id itself, its URL or the whole attachment as JSON. */
export function attachmentIdIn(text: string): string | undefined {
  return /\batt_[0-9a-f]{24}\b(?![./])/.exec(text)?.[0];
}

/** The attachment in a tool's output. Any tool can return this shape, so its URL is made afresh from the id. */
export function attachmentIn(output: Json | undefined): Attachment | undefined {
  const { data } = attachment.safeParse(isObject(output) && (output.image ?? output.file));
  return data && attachmentIdIn(data.id) === data.id ? describeAttachment(data) : undefined;
}
