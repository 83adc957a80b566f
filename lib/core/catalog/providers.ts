export interface ModelProvider {
  id: string;
  name: string;
  aliases?: string[];
  /** Unset where each customer has an address of their own. */
  baseUrl?: string;
  /** It runs on the user's own machine and needs no key. */
  local?: boolean;
}

export const providers: ModelProvider[] = [
  { id: "openai", name: "OpenAI", baseUrl: "https://api.openai.com/v1" },
  { id: "azure", name: "Azure OpenAI" },
  { id: "anthropic", name: "Anthropic", baseUrl: "https://api.anthropic.com" },
  { id: "deepseek", name: "DeepSeek", baseUrl: "https://api.deepseek.com/v1" },
  {
    id: "gemini",
    name: "Google Gemini",
    aliases: ["google-gemini"],
    baseUrl: "https://generativelanguage.googleapis.com/v1beta/openai",
  },
  { id: "groq", name: "Groq", baseUrl: "https://api.groq.com/openai/v1" },
  { id: "mistral", name: "Mistral", baseUrl: "https://api.mistral.ai/v1" },
  { id: "together", name: "Together", baseUrl: "https://api.together.xyz/v1" },
  { id: "openrouter", name: "OpenRouter", baseUrl: "https://openrouter.ai/api/v1" },
  { id: "xai", name: "xAI", aliases: ["grok"], baseUrl: "https://api.x.ai/v1" },
  { id: "cerebras", name: "Cerebras", baseUrl: "https://api.cerebras.ai/v1" },
  { id: "perplexity", name: "Perplexity", baseUrl: "https://api.perplexity.ai/v1" },
  { id: "fireworks", name: "Fireworks", baseUrl: "https://api.fireworks.ai/inference/v1" },
  { id: "github_copilot", name: "GitHub Copilot", baseUrl: "https://api.githubcopilot.com" },
  { id: "ollama", name: "Ollama", baseUrl: "http://localhost:11434/v1", local: true },
  { id: "lm_studio", name: "LM Studio", baseUrl: "http://localhost:1234/v1", local: true },
  { id: "vllm", name: "vLLM", baseUrl: "http://localhost:8000/v1", local: true },
];

export function findProvider(name: string): ModelProvider | undefined {
  const id = name.toLowerCase();
  return providers.find((provider) => provider.id === id || provider.aliases?.includes(id));
}

/** A provider's canonical id. An unknown name is returned in lower case. */
export function providerId(name: string): string {
  return findProvider(name)?.id ?? name.toLowerCase();
}

export type ModelChoice = { provider: string; model?: string };

/** Parses the model for a new chat: `demo`, `default` or `provider/model`. A model's name may contain slashes. */
export function parseModelChoice(choice: string): ModelChoice | undefined {
  if (choice === "demo" || choice === "default") return { provider: choice };
  const [, provider, model] = /^([\w.-]+)\/(\S+)$/.exec(choice) ?? [];
  return provider && model ? { provider: providerId(provider), model } : undefined;
}
