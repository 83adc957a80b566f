app:
  app_id: redact-keys
  name: Redact keys
  description: Keys in a command's output are blanked before the model or the log gets them, and your inbox is notified.

agents:
  - id: operator
    brain:
      # Scripted, and needs no key. Write `default` to use the model chosen in Settings.
      provider: demo
    system_prompt: Run the commands that you are asked to run, and say briefly what they printed.

tools:
  modules:
    shell: {}
  capabilities:
    default_policy: block
    grant:
      - module: shell
        actions: [bash]

runtime:
  hooks:
    - id: blank-out-keys
      on: tool_end
      action:
        type: transform_result
        redact:
          - key_[0-9a-f]{16,}

    # Redaction comes first, so this sees only the mark that it leaves.
    - id: report-redaction
      on: tool_end
      condition:
        type: result_matches
        pattern: (?i)\[redacted\]
      action:
        type: notify
        level: warning
        title: A key was redacted
        message: "It was in the output of: {{tool.params.command}}"

ui:
  greeting: Have me print a made-up key. Neither of us will get to read it, and a note will land in your Inbox.
  quick_prompts:
    - label: Print a made-up key
      message: "Run Bash: echo DEPLOY_KEY=key_$(date | md5sum | cut -c1-24)"
    - "Run Bash: echo nothing to hide"
