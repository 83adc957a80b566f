"use client";

import { FlaskConical, MessageSquare, Play, Rewind } from "lucide-react";
import { useSearchParams } from "next/navigation";
import { type ComponentType, useMemo, useState } from "react";
import type { DocumentStorage } from "@/components/editor/document-storage";
import { Divider, EditorFrame, type SaveReviewProps } from "@/components/editor/editor-frame";
import { InspectorPane, useIsInspecting } from "@/components/editor/inspector-pane";
import { TextPane } from "@/components/editor/text-pane";
import { Toggle } from "@/components/ui/button";
import { hookAt } from "@/lib/core/forms/selected";
import { packAt } from "@/lib/core/spec/graph/placed-packs";
import type { Sample } from "@/lib/core/spec/hook-tests";
import { HookCanvas } from "./canvas/hook-canvas";
import { ChatDrawer, useEditorChat } from "./chat-drawer";
import { completeApp } from "./complete";
import { DryRunPanel } from "./dry-run/dry-run-panel";
import { draftOf, firstSample, type SampleDraft } from "./dry-run/sample-draft";
import { Inspector } from "./inspector/inspector";
import { DraftBar } from "./proposed/draft-bar";
import { DraftReview } from "./proposed/draft-review";
import { useEditorProposal } from "./proposed/use-draft-diff";
import { TestCounts, TestsPanel } from "./tests-panel";
import { useAppEditor, useAppStore } from "./use-app-editor";
import { useFirstSteps } from "./use-first-steps";

/** What differs between editing an app and editing a pack. */
export interface HookEditorParts {
  textLabel: string;
  settingsLabel: string;
  /** The forms for all that is not a hook. */
  Settings: ComponentType;
  /** Unset when the file is read-only. */
  Backtest?: ComponentType<{ onClose(): void }>;
  SaveReview?: ComponentType<SaveReviewProps>;
}

/** The editor for an app or a pack. It tracks which panels are open, and places them in an `EditorFrame`. */
export function HookEditorView({
  storage,
  textLabel,
  settingsLabel,
  Settings,
  Backtest,
  SaveReview,
}: HookEditorParts & { storage: DocumentStorage }) {
  const views = [
    { id: "hooks", label: "Hooks" },
    { id: "settings", label: settingsLabel },
  ] as const;
  const store = useAppStore();
  const text = useMemo(
    () => <TextPane label={textLabel} complete={(text, offset) => completeApp(store.getState(), text, offset)} />,
    [store, textLabel],
  );
  const [view, setView] = useState<(typeof views)[number]["id"]>("hooks");
  const linked = useSearchParams().get("panel") === "backtest" ? "backtest" : undefined;
  // One at a time, since a dry run and a chat highlight the same nodes.
  const [panel, setPanel] = useState<"dry run" | "tests" | "backtest" | "chat" | "review" | undefined>(linked);
  const [sample, setSample] = useState<SampleDraft>();
  const chat = useEditorChat();
  const [proposal] = useEditorProposal();
  const hasAgent = useAppEditor(({ app }) => app.agents.length > 0);
  const isOnNode = useAppEditor(({ app, selection }) =>
    Boolean(selection && (hookAt(app, selection) ?? packAt(app, selection))),
  );
  const isInspecting = useIsInspecting(isOnNode) && view === "hooks";
  const close = () => setPanel(undefined);
  useFirstSteps();

  function openDryRun(given?: Sample) {
    setSample(given ? draftOf(given) : (sample ?? firstSample(store.getState())));
    setPanel("dry run");
  }

  const setReviewing = (isOn: boolean) => setPanel((open) => (isOn ? "review" : open === "review" ? undefined : open));

  function openChat() {
    if (!chat.sessionId && !chat.isStarting) chat.start();
    store.getState().select(null);
    setPanel("chat");
  }

  const isChatInView = panel === "chat" && !isInspecting;
  const controls = (showVisual: () => void) => (
    <>
      {views.map(({ id, label }) => (
        <Toggle
          key={id}
          isOn={view === id}
          onClick={() => {
            setView(id);
            showVisual();
          }}
        >
          {label}
        </Toggle>
      ))}
      <Divider />
      <Toggle isOn={panel === "dry run"} onClick={() => (panel === "dry run" ? close() : openDryRun())}>
        <Play /> Dry run
      </Toggle>
      <Toggle isOn={panel === "tests"} onClick={() => (panel === "tests" ? close() : setPanel("tests"))}>
        <FlaskConical /> Tests <TestCounts />
      </Toggle>
      {Backtest && (
        <Toggle isOn={panel === "backtest"} onClick={() => (panel === "backtest" ? close() : setPanel("backtest"))}>
          <Rewind /> Backtest
        </Toggle>
      )}
      {hasAgent && (
        <Toggle isOn={isChatInView} onClick={isChatInView ? close : openChat}>
          <MessageSquare /> Chat
        </Toggle>
      )}
    </>
  );

  const dock =
    (panel === "dry run" && sample && <DryRunPanel draft={sample} onChange={setSample} onClose={close} />) ||
    (panel === "backtest" && Backtest && <Backtest onClose={close} />) ||
    (panel === "review" && <DraftReview onDryRun={openDryRun} onClose={close} />) ||
    (panel === "tests" && <TestsPanel onDryRun={openDryRun} onClose={close} />);

  // The chat continues behind the inspector, and keeps highlighting nodes.
  const aside = (isInspecting || panel === "chat") && (
    <>
      {isInspecting && (
        <InspectorPane>
          <Inspector />
        </InspectorPane>
      )}
      <div className={isChatInView ? "contents" : "hidden"}>
        {panel === "chat" && <ChatDrawer chat={chat} onClose={close} />}
      </div>
    </>
  );

  const visual = view === "hooks" ? <HookCanvas /> : <Settings />;
  return (
    <EditorFrame
      storage={storage}
      controls={controls}
      banner={(props) => <DraftBar {...props} isReviewing={panel === "review"} onReview={setReviewing} />}
      isSaveInBanner={Boolean(proposal?.opened)}
      visual={visual}
      text={text}
      dock={dock}
      aside={aside}
      SaveReview={SaveReview}
    />
  );
}
