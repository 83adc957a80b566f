"use client";

import { Braces, CornerDownRight } from "lucide-react";
import { type Ref, useImperativeHandle, useRef } from "react";
import { Button } from "@/components/ui/button";
import { cn } from "@/components/ui/cn";
import { Textarea } from "@/components/ui/textarea";
import { textOfValue, valueOfText } from "@/lib/core/forms/typed-text";
import { asText, type Json } from "@/lib/core/json";
import { isSecretField } from "@/lib/core/secrets/literal-keys";
import type { Edit } from "@/lib/core/spec/edit/apply-edits";
import { shapeOf } from "@/lib/core/spec/reader/shape";
import { excerpt } from "@/lib/core/text";
import { type ControlProps, useForm } from "./form-context";
import { Labelled } from "./labelled";
import { useOffers } from "./offers";
import { SearchMenu } from "./search-menu";
import { SecretControl } from "./secret-control";
import { useTyping } from "./use-typing";

export interface TextHandle {
  /** Undefined until the box has had the focus. */
  caret(): number | undefined;
  /** Takes the focus, with the caret after `text`, which has just been inserted where the caret was. */
  focusAfter(text: string, caret: number | undefined): void;
}

interface TextControlProps extends ControlProps {
  /** The value to write when the box is empty. By default, the key is removed. */
  whenEmpty?: Json;
  /** Edits that have to be made together with a new value. */
  along?(text: string): Edit[];
  onLeave?(text: string): void;
  onSuggested?(): void;
  placeholder?: string;
  ref?: Ref<TextHandle>;
}

const templates = ["template", "command", "tool-params"];

/** Text, a number or any other value that is typed. */
export function TextControl(props: TextControlProps) {
  const { appId } = useOffers();
  const { field, path, bare, whenEmpty } = props;
  if (appId === undefined || !isSecretField(path) || shapeOf(field.schema).type === "number")
    return <TextBox {...props} />;
  return <SecretControl field={field} path={path} bare={bare} whenEmpty={whenEmpty} appId={appId} />;
}

/** Writes each keystroke to the file, and grows with its content. */
function TextBox({ whenEmpty, along, onLeave, onSuggested, placeholder, ref, ...props }: TextControlProps) {
  const { field, path } = props;
  const form = useForm();
  const { sources = [], preview, suggest } = useOffers();
  const box = useRef<HTMLTextAreaElement>(null);
  const hadFocus = useRef(false);
  const caretAfterInsert = useRef<number>(undefined);
  const write = (text: string) =>
    form.set(path, text === "" ? whenEmpty : valueOfText(text, field.schema), along?.(text));
  const typing = useTyping(textOfValue(form.valueAt(path), field.schema), write);
  const caret = () => (hadFocus.current ? box.current?.selectionEnd : undefined);
  useImperativeHandle(ref, () => ({ caret, focusAfter }));

  const isNumber = shapeOf(field.schema).type === "number";
  const isTemplate = templates.includes(field.holds ?? "");
  const takesLines = field.holds === "prose" || (isTemplate && !isNumber) || typing.value.includes("\n");
  const canInsert = isTemplate && sources.length > 0;
  const produced = isTemplate && typing.value !== "" ? preview?.(path, field) : undefined;
  const suggestions = typing.value === "" ? (suggest?.(field) ?? []) : [];

  function insert(text: string) {
    const end = caret() ?? typing.value.length;
    const start = hadFocus.current ? (box.current?.selectionStart ?? end) : end;
    caretAfterInsert.current = start + text.length;
    write(typing.value.slice(0, start) + text + typing.value.slice(end));
  }

  function focusAfter(text: string, caretBefore: number | undefined) {
    const value = box.current?.value ?? "";
    const start =
      caretBefore !== undefined && value.startsWith(text, caretBefore) ? caretBefore : value.lastIndexOf(text);
    caretAfterInsert.current = start + text.length;
    refocus();
  }

  function refocus() {
    box.current?.focus();
    const at = caretAfterInsert.current;
    if (at !== undefined) box.current?.setSelectionRange(at, at);
    caretAfterInsert.current = undefined;
  }

  return (
    <Labelled {...props}>
      <div className="relative flex">
        <Textarea
          {...typing}
          ref={box}
          rows={field.holds === "prose" ? 3 : 1}
          aria-multiline={takesLines}
          placeholder={placeholder ?? textOfValue(field.default as Json, field.schema)}
          className={cn(
            "field-sizing-content wrap-anywhere max-h-96 min-h-8 resize-none py-1.25",
            field.holds === "prose" ? "min-h-20" : field.holds && "font-mono text-xs/5",
            canInsert && "pr-8",
          )}
          onFocus={() => {
            hadFocus.current = true;
          }}
          onKeyDown={(event) => {
            if (event.key === "Enter" && !takesLines) event.preventDefault();
            typing.onKeyDown(event);
          }}
          onBlur={() => {
            typing.onBlur();
            onLeave?.(typing.value);
          }}
        />
        {canInsert && (
          <SearchMenu
            label="Search fields"
            onPick={(value) => insert(value === "line break" ? "\n" : value)}
            onClosed={refocus}
            choices={[
              ...sources.map(({ placeholder, title, description, group, sample }) => {
                const detail = sample === undefined ? undefined : excerpt(asText(sample), 40);
                return { value: placeholder, label: title, description, group, detail };
              }),
              { value: "line break", label: "Line break", group: "Text" },
            ]}
            trigger={
              <Button
                variant="ghost"
                size="icon"
                title="Insert a field"
                aria-label={`Insert a field into ${field.title}`}
                className="absolute top-1 right-1 size-6"
              >
                <Braces className="size-3.5!" />
              </Button>
            }
          />
        )}
      </div>
      {suggestions.length > 0 && (
        <div className="flex flex-wrap gap-1">
          {suggestions.map((text) => (
            <button
              key={text}
              type="button"
              aria-label={`Use ${text}`}
              className="max-w-full truncate rounded border border-line-strong border-dashed px-1.5 py-0.5 font-mono text-muted text-xs hover:border-accent hover:text-accent"
              onClick={() => {
                write(text);
                box.current?.focus();
                onSuggested?.();
              }}
            >
              {text}
            </button>
          ))}
        </div>
      )}
      {produced !== undefined && produced !== typing.value && <Preview title={field.title} text={produced} />}
    </Labelled>
  );
}

function Preview({ title, text }: { title: string; text: string }) {
  return (
    <div role="note" aria-label={`${title} would be`} className="flex gap-1.5 rounded-md bg-action/8 px-2 py-1 text-xs">
      <CornerDownRight className="mt-0.5 size-3! text-action" />
      <span className="wrap-anywhere line-clamp-4 min-w-0 whitespace-pre-wrap font-mono">
        {text === "" ? <i className="font-sans text-muted">Empty</i> : excerpt(text, 400).replaceAll("\n", "↵\n")}
      </span>
    </div>
  );
}
