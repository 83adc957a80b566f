import { runInNewContext } from "node:vm";
import { AjvJsonSchemaValidator } from "@modelcontextprotocol/sdk/validation/ajv";
import { messageOf, SluiceError } from "@/lib/core/errors";
import { type Json, type JsonObject, jsonText, parseJson } from "@/lib/core/json";
import { excerpt } from "@/lib/core/text";

/** The time limit on validation, since a schema's `pattern` can backtrack without end on some texts. */
const longestCheckMs = 1000;

type CheckedReply = { data: Json } | { problem: string };

/** The instructions, with the form that the answer must take. `problem` is what was wrong with the first answer. */
export function askingForJson(instructions: string, schema: JsonObject, problem?: string): string {
  const again = problem ? `Your answer to the request below could not be used: ${problem}\n\n` : "";
  return `${again}${instructions}\n\nAnswer with only a JSON value that fits this JSON Schema:\n${jsonText(schema)}`;
}

/** Returns the function that checks an agent's reply. Throws if the schema is not one. */
export function replyCheckerFor(schema: JsonObject): (reply: string) => CheckedReply {
  const validate = validatorOf(schema);
  return (reply) => {
    const data = jsonIn(reply);
    if (data === undefined) return { problem: "it is not JSON." };
    // The validator doesn't support `bigint`, so it is given such a number rounded.
    const check = () => validate(JSON.parse(jsonText(data)));
    const { valid, errorMessage = "" }: ReturnType<typeof check> = runInNewContext(
      "check()",
      { check },
      { timeout: longestCheckMs },
    );
    return valid ? { data } : { problem: `${excerpt(errorMessage, 1000)}.` };
  };
}

function validatorOf(schema: JsonObject) {
  try {
    return new AjvJsonSchemaValidator().getValidator(schema);
  } catch (error) {
    throw new SluiceError("invalid", `\`outputSchema\` is not a usable JSON Schema: ${messageOf(error)}`);
  }
}

/** Models often put their JSON in a code block, or write a sentence around it. */
function jsonIn(reply: string): Json | undefined {
  const between = (open: string, close: string) => reply.slice(reply.indexOf(open), reply.lastIndexOf(close) + 1);
  const fenced = reply.split("```")[1]?.replace(/^json/i, "") ?? "";
  const bare = [between("{", "}"), between("[", "]")].sort((a, b) => b.length - a.length);
  return [reply, fenced, ...bare].map(parseJson).find((value) => value !== undefined);
}
