import type { JsonObject } from "@/lib/core/json";
import type { Recipe } from "./recipes";

/**
 * Builds a guard's recipe, whose example is the command `refused`. It adds no module, since it applies to every tool.
 */
function guard(
  title: string,
  description: string,
  id: string,
  condition: JsonObject,
  reason: string,
  refused: string,
): Recipe {
  const example = { tool: "Bash", params: { command: refused } };
  return {
    title,
    description,
    example,
    hook: () => ({ id, on: "tool_start", condition, action: { type: "gate", reason } }),
  };
}

/** The recipes for the guards that most apps start with. */
export const guardRecipes = {
  blockDestruction: guard(
    "Block destructive commands",
    "Refuse deleting folders, hard resets and DROP TABLE.",
    "no-destruction",
    {
      type: "any_of",
      conditions: [
        {
          type: "path_matches",
          access: "delete",
          recursive: true,
          except: ["/tmp/**", "**/{node_modules,dist,build,coverage,.next,__pycache__}/**"],
        },
        {
          type: "command_matches",
          match: ["git reset --hard", "git clean -f", "git stash clear", "mkfs*"],
          except: ["* --dry-run"],
        },
        { type: "sql_matches", pattern: String.raw`^(drop (table|database|schema)|truncate)\b` },
      ],
    },
    "This can't be undone. Tell the user what it would destroy, and let them decide.",
    "git reset --hard",
  ),
  protectSecretFiles: guard(
    "Protect secret files",
    "Refuse reading .env files and private keys.",
    "no-secret-files",
    {
      type: "path_matches",
      access: "read",
      match: ["**/.env", "**/.env.*", "**/*.{pem,key,p12}", "~/.ssh/**", "~/.aws/credentials"],
      except: ["**/.env.{example,sample,template}", "**/*.pub"],
    },
    "This file holds secrets. Ask the user for what you need from it.",
    "cat .env",
  ),
  protectMain: guard(
    "Protect main",
    "Refuse a forced push to main or master.",
    "no-forced-push",
    { type: "command_matches", match: ["git push --force*"], branch: ["main", "master"], except: ["* --dry-run"] },
    "Others build on this branch. Push to a branch of your own, and name it in the command.",
    "git push --force origin main",
  ),
  stayInProject: guard(
    "Stay in the project",
    "Refuse writing outside the project's folder.",
    "stay-in-project",
    { type: "path_matches", access: "write", outside_project: true, except: ["/tmp/**"] },
    "Change only files in the project. Tell the user about any other change that is needed.",
    "touch ../notes.md",
  ),
};
