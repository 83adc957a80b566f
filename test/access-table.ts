import { newId } from "@/lib/core/ids";
import { createToken } from "@/lib/services/accounts/tokens";
import { uploadKnowledge } from "@/lib/services/apps/knowledge";
import { updateBuiltInPacks } from "@/lib/services/packs/built-in-packs";
import { savePack } from "@/lib/services/packs/save-pack";
import { saveCredential } from "@/lib/services/settings/credentials";
import { awkwardServer } from "./mcp-servers";
import { type OwnedResources, privateWord } from "./owned-resources";
import { addUser } from "./team";

/**
 * Every route and server action, by who may call it. `access.test.ts` says what each heading means.
 *
 * A route's row gives its path parameters, with `body`, `query` and `headers`; an action's row is its argument. A
 * function in a row is called first, to make what the call needs or uses up.
 */
export function accessTable(world: OwnedResources) {
  const { appId, appFile, pipelineFile, scheduleFile, newApp, newChat, newPipeline, newSchedule } = world;
  const { newApproval, newFailedAction, newFailedMessage } = world;
  const chat = () => world.chat.id;
  const aCall = { streamId: chat, seq: () => world.seqOf("action.finished") };
  const run = () => world.runId;
  const [app, inChat, inRun] = [{ appId }, { id: chat }, { id: run }];
  const [pipeline, schedule] = [{ id: newPipeline }, { id: newSchedule }];
  const newUser = async () => (await addUser(world.owner, `${newId("usr")}@example.com`.toLowerCase())).id;
  const spareToken = async () => (await createToken(world.holder, { name: "spare" })).id;
  const credential = (scope) => ({ name: "KEY", scope, apiKey: "made-up" });
  const packFile = (name) => `pack: { name: ${name} }`;
  const newPack = async () => (await savePack(world.owner, { yaml: packFile(newId("pack").toLowerCase()) })).name;
  const builtInPack = async () => {
    await updateBuiltInPacks([{ name: "sluice/sample", yaml: packFile("sluice/sample") }]);
    return "sample";
  };
  const suggestion = { appId, id: "0123456789abcdef" };
  const knowledge = { collection: "notes", name: "a.txt", text: "Tides" };
  const clientInfo = { name: "test", version: "1" };
  const initialize = { protocolVersion: "2025-06-18", capabilities: {}, clientInfo };
  const mcp = { accept: "application/json, text/event-stream", "content-type": "application/json" };
  const onMachine = { appId, machineId: "one" };
  const machine = { name: "laptop", agents: ["codex"], backlog: 0 };
  const localEvent = {
    ...{ id: "one", agent: "codex", sessionId: "one", appVersion: 1, request: { type: "end" } },
    decision: {
      machine: "laptop",
      decidedAt: new Date().toISOString(),
      isFinal: true,
      plans: [],
      steps: [],
      checks: [],
    },
  };

  return {
    open: {
      "GET /api/health": {},
      "GET /api/openapi.json": {},
      "GET /api/sluice-client.tgz": {},
      "GET /api/schemas/{file}": { file: "app.json" },
    },

    bySecret: {
      "GET /login/{token}": { token: "made-up" },
      "GET /api/auth/sso": {},
      "GET /api/auth/callback/oidc": { query: { code: "made-up", state: "made-up" } },
      "POST /api/auth/sign-in": { body: { email: "holder@example.com", password: "not the password" } },
      "POST /api/auth/join": { body: { token: "made-up", password: "a long passphrase" } },
    },

    signedIn: {
      "GET /api/v1/apps": {},
      "GET /api/v1/apps/{appId}": app,
      "GET /api/v1/apps/{appId}/versions": app,
      "GET /api/v1/apps/{appId}/versions/{version}": { appId, version: "1" },
      "GET /api/v1/apps/{appId}/knowledge": app,
      "GET /api/v1/apps/{appId}/mcp-tools": app,
      "GET /api/v1/apps/{appId}/machines": app,
      "POST /api/v1/apps/{appId}/sessions": app,
      "GET /api/v1/packs": {},
      "GET /api/v1/packs/{name}": { name: newPack },
      "GET /api/v1/packs/sluice/{name}": { name: builtInPack },
      "GET /api/v1/packs/{name}/versions": { name: newPack },
      "GET /api/v1/packs/{name}/versions/{version}": { name: newPack, version: "1" },
      "GET /api/v1/pack-library": { query: { use: newPack } },
      "POST /api/v1/push (a pipeline)": {
        body: {
          files: [{ kind: "pipeline", name: "pushed", text: "steps: [{ id: a, type: template, template: Hi }]" }],
        },
      },
      "GET /api/v1/sessions/models": {},
      "GET /api/v1/default-model": {},
      "GET /api/v1/audit/activity": {},
      "GET /api/v1/audit/hooks": {},
      "GET /api/v1/audit/settings": {},
      "GET /api/v1/usage": {},
      "GET /api/v1/first-steps": {},
      recordFirstStepAction: "open",
      "GET /api/v1/inbox/stream": {},
      "POST /api/v1/inbox/read": {},
      "PUT /api/v1/pipelines/{id}": { id: "mine", body: "steps: [{ id: a, type: template, template: Hi }]" },
      "POST /api/v1/tools/{toolName}": { toolName: "read_agent_output", body: { agentId: chat } },
      "POST /logout": {},
      createSessionAction: app,
      markReadAction: {},
      savePipelineAction: { name: "new", text: "steps: [{ id: a, type: template, template: Hi }]", replaces: "none" },
      checkPipelineAction: { text: pipelineFile },
      runTextAction: pipelineFile,
      runTextWithInputsAction: { text: pipelineFile, inputs: {} },
      saveContactAction: { email: "", phone: "" },
      sendTestAction: "email",
      saveCredentialAction: credential("per_user"),
      "POST /api/v1/tokens": { body: { name: "script" } },
      createTokenAction: { name: "script" },
      approveMachineAction: { app: appId, machine: "laptop", hash: "a".repeat(64), ending: "aaaa" },
      changePasswordAction: { password: "a long passphrase" },
    },

    agentRoute: {
      "POST /mcp/{appId}": {
        appId,
        headers: mcp,
        body: { jsonrpc: "2.0", id: 1, method: "initialize", params: initialize },
      },
      "GET /mcp/{appId}": app,
      "DELETE /mcp/{appId}": app,
      "POST /api/v1/apps/{appId}/claude-code": { appId, body: { hook_event_name: "Stop", session_id: "one" } },
      "POST /api/v1/apps/{appId}/agents/{agent}": {
        ...{ appId, agent: "gemini" },
        body: { hook_event_name: "AfterAgent", session_id: "one" },
      },
      "POST /api/v1/apps/{appId}/calls": { appId, body: { sessionId: "one", callId: "one", tool: "search" } },
      // The call is the one that the row above has made.
      "POST /api/v1/apps/{appId}/calls/result": { appId, body: { sessionId: "one", callId: "one", result: "None" } },
      "GET /api/v1/apps/{appId}/imports": app,
      "POST /api/v1/apps/{appId}/imports": {
        appId,
        body: { agent: "codex", sessionId: "one", transcriptId: "one", records: [] },
      },
      "PUT /api/v1/apps/{appId}/machines/{machineId}": { ...onMachine, body: machine },
      "POST /api/v1/apps/{appId}/machines/{machineId}/events": { ...onMachine, body: { machine, event: localEvent } },
      "DELETE /api/v1/apps/{appId}/machines/{machineId}": { ...onMachine, query: { agent: "codex" } },
    },

    listsOwn: {
      "GET /api/v1/sessions": {},
      "GET /api/v1/approvals": {},
      "GET /api/v1/inbox": {},
      "GET /api/v1/runs": {},
      "GET /api/v1/pipelines": {},
      "GET /api/v1/schedules": {},
      "GET /api/v1/tokens": {},
      "GET /api/v1/credentials": {},
      "GET /api/v1/contact": {},
      "GET /api/v1/apps/{appId}/connections": app,
      "GET /api/v1/apps/{appId}/recorded-calls": app,
    },

    listsAudit: {
      "GET /api/v1/audit": { query: { limit: 200 } },
      "GET /api/v1/audit/export": {},
      "GET /api/v1/audit/failed-actions": {},
    },

    own: {
      "GET /api/v1/sessions/{id}": inChat,
      "PATCH /api/v1/sessions/{id}": { id: newChat, body: { name: privateWord } },
      "DELETE /api/v1/sessions/{id}": { id: newChat },
      "POST /api/v1/sessions/{id}/messages": { id: newChat, body: { text: "Hi" } },
      "POST /api/v1/sessions/{id}/cancel": { id: newChat },
      "POST /api/v1/sessions/{id}/end": { id: newChat },
      "GET /api/v1/sessions/{id}/events": inChat,
      "GET /api/v1/sessions/{id}/events (live)": { id: chat, headers: { accept: "text/event-stream" } },
      "GET /api/v1/sessions/{id}/events/{seq}": { id: chat, seq: "1" },
      "GET /api/v1/sessions/{id}/events/{seq}/trace": { id: chat, seq: () => world.seqOf("hooks.planned") },
      "GET /api/v1/sessions/{id}/files": inChat,
      "GET /api/v1/sessions/{id}/files/{path}": { id: chat, path: ["note.txt"] },
      "GET /api/v1/sessions/{id}/preview": inChat,
      "GET /api/v1/attachments/{id}": { id: () => world.attachmentId },
      "POST /api/v1/approvals/{id}": { id: newApproval, body: { decision: "deny" } },
      "GET /api/v1/runs/{id}": inRun,
      "GET /api/v1/runs/{id}/events": inRun,
      "GET /api/v1/runs/{id}/events/{seq}": { id: run, seq: "1" },
      "GET /api/v1/runs/{id}/items": { id: run, query: { step: "each" } },
      "POST /api/v1/runs/{id}/cancel": inRun,
      "POST /api/v1/runs/{id}/rerun": inRun,
      "GET /api/v1/runs (of a schedule)": { query: { scheduleId: newSchedule } },
      "GET /api/v1/pipelines/{id}": pipeline,
      "DELETE /api/v1/pipelines/{id}": pipeline,
      "POST /api/v1/pipelines/{id}/run": pipeline,
      "POST /api/v1/pipelines/{id}/try": { id: newPipeline, body: { step: "greet" } },
      "POST /api/v1/pipelines/{id}/inbound": pipeline,
      "GET /api/v1/pipelines/{id}/versions": pipeline,
      "GET /api/v1/pipelines/{id}/versions/{version}": { id: newPipeline, version: "1" },
      "GET /api/v1/schedules/{id}": schedule,
      "PUT /api/v1/schedules/{id}": { id: newSchedule, body: scheduleFile },
      "DELETE /api/v1/schedules/{id}": schedule,
      "POST /api/v1/schedules/{id}/pause": schedule,
      "POST /api/v1/schedules/{id}/resume": schedule,
      "POST /api/v1/schedules/{id}/run": schedule,
      "GET /api/v1/schedules/{id}/skipped": schedule,
      sendMessageAction: { sessionId: newChat, text: "Hi" },
      renameSessionAction: { id: newChat, name: privateWord },
      cancelSessionAction: newChat,
      endSessionAction: newChat,
      deleteSessionAction: newChat,
      decideApprovalAction: { id: newApproval, decision: "deny" },
      cancelRunAction: run,
      rerunAction: run,
      rerunLatestAction: world.newFailedRun,
      tryStepAction: { text: pipelineFile, step: "greet", runId: run },
      runWithInputsAction: { id: newPipeline, inputs: {} },
      runPipelineAction: newPipeline,
      renamePipelineAction: { id: newPipeline, name: () => newId("renamed") },
      deletePipelineAction: newPipeline,
      editScheduleAction: { id: newSchedule, text: scheduleFile },
      pauseScheduleAction: newSchedule,
      resumeScheduleAction: newSchedule,
      runScheduleAction: newSchedule,
      deleteScheduleAction: newSchedule,
      "DELETE /api/v1/tokens/{id}": { id: spareToken },
      revokeTokenAction: spareToken,
      deleteCredentialAction: async () => (await saveCredential(world.holder, credential("per_user"))).id,
    },

    ownOrAdmin: {
      "GET /api/v1/audit/entries/{streamId}/{seq}": { streamId: chat, seq: () => world.seqOf("action.finished") },
      "POST /api/v1/audit/entries/{streamId}/{seq}/retry": newFailedAction,
      retryHookAction: newFailedAction,
    },

    admin: {
      "GET /api/metrics": {},
      "PUT /api/v1/apps/{appId}": { appId, body: appFile },
      "DELETE /api/v1/apps/{appId}": { appId: newApp },
      "POST /api/v1/apps/{appId}/backtest": { appId, body: appFile },
      "GET /api/v1/suggestions": {},
      "GET /api/v1/apps/{appId}/suggestions": app,
      "POST /api/v1/apps/{appId}/suggestions/{id}/dismiss": suggestion,
      "DELETE /api/v1/apps/{appId}/suggestions/{id}/dismiss": suggestion,
      dismissSuggestionAction: suggestion,
      restoreSuggestionAction: suggestion,
      "POST /api/v1/apps/{appId}/draft": { appId, body: { request: "Log every command" } },
      "POST /api/v1/apps/{appId}/matching-drafts": { appId, body: { request: "Log every command" } },
      "POST /api/v1/apps/{appId}/sessions (in a folder)": { appId, body: { workdir: () => world.folder } },
      "GET /api/v1/apps/{appId}/channels": app,
      "GET /api/v1/apps/{appId}/deliveries": app,
      "GET /api/v1/apps/{appId}/incoming-events": app,
      "POST /api/v1/apps/{appId}/inbound/{provider}": { appId, provider: "bare", body: { message: "Hi" } },
      "GET /api/v1/audit (of another user)": { query: { user: "holder@example.com" } },
      "GET /api/v1/audit/export (of another user)": { query: { user: "holder@example.com" } },
      "GET /api/v1/audit/verify": {},
      "GET /api/v1/audit/entries/{streamId}/{seq}/rule": { ...aCall, query: { effect: "block" } },
      "POST /api/v1/audit/entries/{streamId}/{seq}/rule": { ...aCall, body: { effect: "block" } },
      "GET /api/v1/audit/stream": {},
      "PUT /api/v1/audit/settings": { body: { keepDeletedChats: true } },
      changeAuditSettingsAction: { keepDeletedChats: true },
      "GET /api/v1/audit/deleted-chats": {},
      "DELETE /api/v1/audit/deleted-chats/{id}": { id: world.newDeletedChat },
      eraseKeptEntriesAction: world.newDeletedChat,
      "GET /api/v1/contact/providers": {},
      "GET /api/v1/team": {},
      "PUT /api/v1/packs/{name}": { name: "rules", body: packFile("rules") },
      "DELETE /api/v1/packs/{name}": { name: newPack },
      "POST /api/v1/packs/{name}/backtest": { name: "rules", body: packFile("rules") },
      "POST /api/v1/push": { body: { files: [{ kind: "pack", name: "rules", text: packFile("rules") }] } },
      savePackAction: { yaml: packFile("rules") },
      pushFilesAction: { files: [{ kind: "pack", name: "rules", text: packFile("rules") }] },
      checkPackDraftAction: { yaml: packFile("rules") },
      deletePackAction: newPack,
      saveAppAction: { yaml: appFile },
      createBlankAppAction: "Blank",
      checkDraftAction: { appId, yaml: appFile },
      deleteAppAction: newApp,
      startExampleAction: "shell-audit",
      testServerAction: {
        appId,
        serverId: "odd",
        yaml: () => appFile({ mcp: { config: { servers: { odd: awkwardServer } } } }),
      },
      resendDeliveryAction: { appId, id: newFailedMessage },
      addKnowledgeFileAction: { appId, ...knowledge },
      deleteKnowledgeFileAction: { appId, id: async () => (await uploadKnowledge(world.owner, appId, knowledge)).id },
      "createSessionAction (in a folder)": { appId, workdir: () => world.folder },
      "saveCredentialAction (shared)": credential("system_wide"),
      "saveCredentialAction (with an address)": { ...credential("per_user"), baseUrl: () => world.provider.url },
      "deleteCredentialAction (shared)": async () => (await saveCredential(world.owner, credential("system_wide"))).id,
      setDefaultModelAction: { provider: "demo" },
      testModelAction: { provider: "demo" },
      saveProviderAction: { kind: "images", form: { url: () => world.provider.url, model: "painter" } },
      "sendTestAction (of images)": "image",
      deleteProviderAction: "twilio",
      inviteUserAction: { email: "invited@example.com", role: "member" },
      createResetLinkAction: newUser,
      removeUserAction: newUser,
      changeRoleAction: { id: newUser, role: "member" },
    },

    owner: {
      "inviteUserAction (as an admin)": { email: "deputy@example.com", role: "admin" },
      "changeRoleAction (to admin)": { id: newUser, role: "admin" },
    },
  };
}
