/** Every meaning that has a colour: as text alone, and as text on its own tint. */
export const tones = {
  neutral: { text: "text-muted", tint: "bg-hover text-muted" },
  accent: { text: "text-accent", tint: "bg-accent/10 text-accent" },
  success: { text: "text-success", tint: "bg-success/10 text-success" },
  warning: { text: "text-warning", tint: "bg-warning/10 text-warning" },
  danger: { text: "text-danger", tint: "bg-danger/10 text-danger" },
  event: { text: "text-event", tint: "bg-event/10 text-event" },
  hook: { text: "text-hook", tint: "bg-hook/10 text-hook" },
  action: { text: "text-action", tint: "bg-action/10 text-action" },
  tool: { text: "text-tool", tint: "bg-tool/10 text-tool" },
  pack: { text: "text-hook", tint: "bg-hook/10 text-hook" },
  trigger: { text: "text-event", tint: "bg-event/10 text-event" },
  template: { text: "text-action", tint: "bg-action/10 text-action" },
  loop: { text: "text-hook", tint: "bg-hook/10 text-hook" },
  parallel: { text: "text-hook", tint: "bg-hook/10 text-hook" },
  condition: { text: "text-accent", tint: "bg-accent/10 text-accent" },
  approval: { text: "text-warning", tint: "bg-warning/10 text-warning" },
  failure: { text: "text-danger", tint: "bg-danger/10 text-danger" },
  end: { text: "text-muted", tint: "bg-hover text-muted" },
};

export type Tone = keyof typeof tones;
