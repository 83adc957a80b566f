import type { Rule } from "@/lib/core/spec/behavior";
import { changeTools, editTools } from "@/lib/core/spec/behavior-state";

export interface Thresholds {
  blindReads: number;
  untestedChanges: number;
  sameTool: number;
}

export type BuiltInId = keyof ReturnType<typeof builtInRules>;

/** The built-in behaviour rules by id, in the same form as a user's own under `rule_definitions`. */
export function builtInRules({ blindReads, untestedChanges, sameTool }: Thresholds) {
  return {
    read_before_edit: {
      description: "Read a file before you edit it.",
      when: "pre_tool",
      trigger: editTools,
      action: "warn",
      condition: { target_not_in_set: "read_files" },
      message: "You are editing {target} without having read it. Read it, so that you work from what is there.",
    },
    read_before_write_existing: {
      description: "Read a file that exists before you write over it.",
      when: "pre_tool",
      trigger: ["write"],
      action: "warn",
      condition: {
        target_exists_on_disk: true,
        target_not_in_set: "read_files",
        not: { param_contains: { param: "append", value: "true" } },
      },
      message: "{target} already existed and you had not read it. Read a file before you replace it.",
    },
    search_before_read: {
      description: `Search with grep or glob rather than read more than ${blindReads} files on a guess.`,
      when: "pre_tool",
      trigger: ["read"],
      action: "warn",
      condition: { target_not_in_set: "read_files", counter_gte: { name: "reads_since_search", value: blindReads } },
      message: "That makes {counter:reads_since_search} reads with no search. Find the right file with grep or glob.",
    },
    no_bash_for_files: {
      description: "Read and change files with the file tools, not with cat, sed and the like.",
      when: "pre_tool",
      trigger: ["bash"],
      action: "warn",
      condition: {
        command_matches: ["cat", "head", "tail", "less", "more", "bat", "sed", "awk", "perl -p", "perl -i"],
      },
      message: "Use the file tools to read and change files, rather than `{param:command}`.",
    },
    no_blind_exploration: {
      description: "Look for files with glob or grep, not by listing whole folders in the shell.",
      when: "pre_tool",
      trigger: ["bash"],
      action: "warn",
      condition: { command_matches: ["find .", "find ./*", "ls -l", "ls -R", "ls -a", "tree", "dir /s"] },
      message: "`{param:command}` lists far more than you need. Search with glob or grep.",
    },
    confirm_destructive: {
      description: "Don't run commands that destroy work, such as rm -rf, a hard reset, a forced push or DROP TABLE.",
      when: "pre_tool",
      trigger: ["bash"],
      action: "block",
      condition: {
        any: [
          {
            command_matches: ["rm -rf", "git reset --hard", "git push --force", "git clean -f"],
            except_commands: ["* --dry-run"],
          },
          { sql_matches: String.raw`\b(drop\s+(table|database)|truncate\s+table)\b` },
        ],
      },
      message:
        "`{param:command}` can't be undone, so it was not run. Tell the user what it would destroy, and let them decide.",
    },
    plan_before_execute: {
      description: "Say what you are about to do before your first tool call in a turn.",
      when: "pre_tool",
      trigger: ["*"],
      action: "warn",
      condition: { first_tool_this_turn: true, no_text_before_tools: true },
      message: "You called {tool} without a word to the user. Say briefly what you plan to do.",
    },
    max_sequential_same_tool: {
      description: `Change your approach before you call one tool ${sameTool} times in a row.`,
      when: "pre_tool",
      trigger: ["*"],
      action: "warn",
      condition: { consecutive_gte: sameTool },
      message: "You have called {tool} {consecutive_same_tool} times in a row. Try another approach.",
    },
    verify_after_edit: {
      description: "After an edit, read the changed part again.",
      when: "post_tool",
      trigger: editTools,
      action: "remind",
      condition: {},
      message: "Read {target} again to check that it now says what you meant.",
    },
    test_after_changes: {
      description: `Run the tests at least once in every ${untestedChanges} changes.`,
      when: "post_tool",
      trigger: changeTools,
      action: "remind",
      condition: { counter_gte: { name: "changes_since_test", value: untestedChanges } },
      message: "You have made {counter:changes_since_test} changes since the tests last ran. Run them.",
    },
    always_lint_check: {
      description: "Fix the lint errors that a write or an edit reports.",
      when: "post_tool",
      trigger: changeTools,
      action: "warn",
      condition: { result_has_lint_errors: true },
      message: "{target} has lint errors. Fix them before you go on.",
    },
    delegate_complex: {
      description: "Split long work into parts, and hand them to sub-agents if you have any.",
      when: "post_tool",
      trigger: ["*"],
      action: "remind",
      condition: { tool_calls_this_turn_eq: 8 },
      message: "This turn has taken {tool_calls_this_turn} calls. Split up what is left, and delegate it if you can.",
    },
    delegate_large_reads: {
      description: "Leave reading through many files to a search, or to a sub-agent if you have any.",
      when: "post_tool",
      trigger: ["read"],
      action: "remind",
      condition: { counter_gte: { name: "reads_since_search", value: 5 } },
      message: "You have read {counter:reads_since_search} files with no search. Search, or delegate the reading.",
    },
    web_search_when_unknown: {
      description: "When you are unsure of a fact, look it up rather than guess.",
      when: "on_text",
      trigger: ["*"],
      action: "warn",
      condition: {
        flag_is: { name: "has_web_searched", value: false },
        text_matches: String.raw`\b(not (sure|certain)|unsure|(don['’]t|do not) know|can(['’]t|not) (remember|recall))\b`,
      },
      message: "You said that you are unsure, and you have not searched. Look it up if you have a tool for that.",
    },
  } satisfies Record<string, Omit<Rule, "id">>;
}
