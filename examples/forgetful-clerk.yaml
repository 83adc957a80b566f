app:
  app_id: forgetful-clerk
  name: Forgetful clerk
  description: This agent has no hook, and sometimes forgets to write its ledger. Sluice notices, and suggests the hook.

agents:
  - id: clerk
    brain:
      # Scripted, and needs no key. It keeps the ledger, but forgets every seventh command.
      provider: demo
      model: forgetful
    system_prompt: Run the commands that you are asked to run. After each one, append its output to ledger.txt.

tools:
  modules:
    shell: {}
    workspace: {}

ui:
  greeting: >-
    Have me take 15 orders, and look for orders 7 and 14 in ledger.txt in the Files pane. Then open this app's
    Suggestions, save the draft, and try again in a new chat.
  quick_prompts:
    - label: Take 15 orders
      message: |
        Run Bash: echo order 1, lamp
        Run Bash: echo order 2, chair
        Run Bash: echo order 3, desk
        Run Bash: echo order 4, rug
        Run Bash: echo order 5, shelf
        Run Bash: echo order 6, mirror
        Run Bash: echo order 7, stool
        Run Bash: echo order 8, clock
        Run Bash: echo order 9, vase
        Run Bash: echo order 10, bench
        Run Bash: echo order 11, sofa
        Run Bash: echo order 12, table
        Run Bash: echo order 13, blind
        Run Bash: echo order 14, hook
        Run Bash: echo order 15, crate
