import { Brain, CircleStop, FlaskConical, Shield } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { Disclosure } from "@/components/ui/disclosure";
import { LongText } from "@/components/ui/long-text";
import { Markdown } from "@/components/ui/markdown";
import { Notice } from "@/components/ui/notice";
import { Tooltip } from "@/components/ui/tooltip";

interface ReplyProps {
  text: string;
  reasoning?: string;
  /** As `provider/model`. */
  model?: string;
  cutOff?: boolean;
  stopped?: boolean;
  isEmpty?: boolean;
}

export function Reply({ text, reasoning, model = "", cutOff, isEmpty, stopped }: ReplyProps) {
  if (!text && !reasoning && !cutOff && !isEmpty) return null;
  const [provider, name] = model.split("/");
  return (
    <div className="flex flex-col gap-1.5">
      {provider === "demo" && <DemoBadge />}
      {provider === "middleware" && (
        <Badge className="self-start">
          <Shield /> Answered by {name}, not the model
        </Badge>
      )}
      {reasoning && (
        <Disclosure
          summary={
            <>
              <Brain /> Reasoning
            </>
          }
        >
          <LongText text={reasoning} className="text-muted" />
        </Disclosure>
      )}
      {text && <Markdown text={text} />}
      {stopped && (
        <Badge className="self-start">
          <CircleStop /> Unfinished reply
        </Badge>
      )}
      {isEmpty && !cutOff && (
        <Notice tone="warning">The model sent an empty reply. Ask it to continue, or try another model.</Notice>
      )}
      {cutOff && (
        <Notice tone="warning">
          The reply was cut off at its length limit. Ask it to continue, or raise max_tokens in the app.
        </Notice>
      )}
    </div>
  );
}

function DemoBadge() {
  return (
    <Tooltip content="A script, not a language model. Choose a real one in Settings.">
      <Badge className="self-start">
        <FlaskConical /> Demo model
      </Badge>
    </Tooltip>
  );
}
