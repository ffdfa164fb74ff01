export { startRelayModel } from "./model/relay.ts";
export { httpError, type RawMessage, type Reply, say, toolCall, toolCalls } from "./model/replies.ts";
export type { ChatRequest } from "./model/request.ts";
export { type ScriptedModel, startScriptedModel } from "./model/scripted.ts";
export type { ModelServer } from "./model/server.ts";
