/** An example that a new pipeline can begin from. */
export interface Starter {
  /** The default name of the saved pipeline. */
  name: string;
  title: string;
  description: string;
  text: string;
}

export const starters: Starter[] = [
  {
    name: "weekday-reminder",
    title: "A weekday reminder",
    description: "Writes a note and puts it in your inbox each working day.",
    text: `description: A nudge before stand-up.
recurrence:
  cron: 45 8 * * 1-5
  timezone: UTC
steps:
  - id: note
    type: template
    template: Stand-up starts in a quarter of an hour.
  - id: tell_me
    toolName: notify_user
    args:
      message: "{{steps.note.text}}"
`,
  },
  {
    name: "ask-an-agent",
    title: "Ask a new agent",
    description: "Opens a chat, asks it a question, and sends you the answer. Needs a default model.",
    text: `description: One question, answered in the inbox.
steps:
  - id: adviser
    toolName: create_agent
    args:
      name: Release adviser
      instructions: Answer in five lines or fewer.
  - id: ask
    toolName: send_instructions_to_agent
    args:
      agentId: "{{steps.adviser.id}}"
      instructions: What should I check before a Friday release?
  - id: tell_me
    toolName: notify_user
    args:
      title: Before you release
      message: "{{steps.ask.text}}"
`,
  },
  {
    name: "chat-digest",
    title: "A morning digest",
    description: "Has one agent sum up what another has done, and mails it to you. Needs a default model.",
    text: `description: What an agent got done since yesterday.
recurrence:
  cron: 0 7 * * *
  timezone: UTC
steps:
  - id: news
    toolName: read_agent_output
    args:
      agentId: my-chat # The name of the chat to follow.
      sinceLastRun: true
      limit: 200
  - id: editor
    toolName: create_agent
    args:
      name: Digest editor
  - id: digest
    toolName: send_instructions_to_agent
    args:
      agentId: "{{steps.editor.id}}"
      instructions: |-
        Boil this down to what is done, what is stuck and what comes next.

        {{steps.news.messages}}
  - id: mail_me
    toolName: notify_user
    args:
      channel: email
      title: Your morning digest
      message: "{{steps.digest.text}}"
`,
  },
  {
    name: "review-changes",
    title: "Review a list, then ask",
    description:
      "On a webhook, has an agent check each item, and mails what is wrong once you approve. Needs a default model.",
    text: `description: Checks each change of a release, and reports the risky ones.
inputs:
  changes:
    type: array
    default: [Fix a typo in the footer, Drop the orders table]
trigger:
  webhook:
    api_key: "{{secret.REVIEW_KEY}}" # Add this credential under Settings.
steps:
  - id: reviewer
    toolName: create_agent
    args:
      name: Change reviewer
  - id: review
    type: forEach
    items: "{{inputs.changes}}"
    steps:
      - id: ask
        toolName: send_instructions_to_agent
        args:
          agentId: "{{steps.reviewer.id}}"
          instructions: "Could this change lose data or stop the service? {{item}}"
          outputSchema:
            type: object
            properties:
              risky: { type: boolean }
              why: { type: string }
            required: [risky, why]
      - id: finding
        if: steps.ask.data.risky
        type: template
        template: "{{item}}: {{steps.ask.data.why}}"
  - id: confirm
    if: steps.review.text != ""
    type: approval
    message: |-
      Mail these findings?

      {{steps.review.text}}
    timeout: 2d
  - id: mail
    if: steps.confirm.approved
    toolName: notify_user
    args:
      channel: email
      title: Risky changes
      message: "{{steps.review.text}}"
`,
  },
  {
    name: "explain-failure",
    title: "Started by a hook",
    description:
      "When a tool call fails in one of your apps, has an agent say why and what to try. Needs a default model.",
    text: `# To start it, add this hook to an app, or pick "Start a pipeline" among the app editor's recipes.
#
#   - id: explain-failure
#     on: tool_end
#     condition: tool_failed
#     action:
#       type: run_pipeline
#       name: explain-failure
#       inputs: { tool: "{{tool.name}}", problem: "{{tool.error}}" }
description: Explains a tool call that failed.
inputs:
  tool: { type: string }
  problem: { type: string }
steps:
  - id: helper
    toolName: create_agent
    args:
      name: Failure explainer
      instructions: Answer in five lines or fewer.
  - id: ask
    toolName: send_instructions_to_agent
    args:
      agentId: "{{steps.helper.id}}"
      instructions: |-
        The tool {{inputs.tool}} failed. What is the likely cause, and what should be tried next?

        {{inputs.problem}}
  - id: tell_me
    toolName: notify_user
    args:
      title: "{{inputs.tool}} failed"
      message: "{{steps.ask.text}}"
`,
  },
];
