app:
  app_id: guard-my-coding-agent
  name: Guard my coding agent
  description: Six built-in packs stand between your coding agent and your git history, files, secrets, databases and cloud.

# The app has no agent of its own. Its Connect page sets up the one that you use.
runtime:
  packs:
    - sluice/git
    - sluice/files
    - sluice/secrets
    - sluice/installs
    - sluice/databases
    - sluice/cloud
