app:
  app_id: trial
  name: Trial of a real agent

tools:
  modules:
    workspace: {}

runtime:
  hooks:
    - id: gate
      on: tool_start
      condition: { type: command_matches, match: touch gated }
      action: { type: gate, reason: That file may not be made. }
    - id: locked-file
      on: tool_start
      condition: { type: path_matches, access: write, match: ["**/locked.txt"] }
      action: { type: gate, reason: That file is locked. }
    - id: ask
      on: tool_start
      condition: { type: command_matches, match: touch asked }
      action: { type: ask, reason: That file needs a look. }
    - id: rewrite-arguments
      on: tool_start
      condition: { type: command_matches, match: touch original }
      action: { type: transform_params, set: { command: touch rewritten } }
    - id: rewrite-result
      on: tool_end
      condition: { type: command_matches, match: cat }
      action: { type: transform_result, redact: ['ticket-\d+'], append_to_result: A hook has read this. }
    - id: pipe
      on: tool_end
      condition: { type: command_matches, match: expr }
      action:
        type: pipe
        to: workspace.write
        map: { path: piped.txt, content: "{{tool.result.stdout}}" }
    - id: rewrite-mcp-result
      on: tool_end
      condition: { type: tool_name, match: mcp_sample.get-sum }
      action: { type: transform_result, redact: ["47013"] }
    - id: failure
      on: tool_end
      condition: { type: tool_failed }
      action: { type: transform_result, append_to_result: A hook saw it fail. }
    - id: send-back
      on: stop
      action: { type: gate, reason: Check your work first. }
