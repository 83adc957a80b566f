import { paramAt } from "@/lib/core/catalog/params";
import { textsIn } from "@/lib/core/json";
import { describePath } from "@/lib/core/meaning/describe";
import { anyMatch, type Match } from "@/lib/core/meaning/match/match";
import { matchBranch } from "@/lib/core/meaning/match/match-branch";
import { matchCommand } from "@/lib/core/meaning/match/match-command";
import { matchPath } from "@/lib/core/meaning/match/match-path";
import { matchSql } from "@/lib/core/meaning/match/match-sql";
import type { MachineFacts, Meaning } from "@/lib/core/meaning/meaning";
import { meaningOf, meaningOfCommand } from "@/lib/core/meaning/meaning-of";
import type { Condition } from "@/lib/core/spec/hooks/conditions";
import { parsePath } from "@/lib/core/template/parse";
import type { MomentCall } from "./moment";

type MeaningCondition = Extract<Condition, { type: "command_matches" | "path_matches" | "git_branch" | "sql_matches" }>;

/** On an event with no call, `git_branch` still reads the branch that is checked out. */
const noCall: MomentCall = { tool: { id: "", paramRoles: {} }, params: {} };
const mostPathsShown = 3;

/** Evaluates a condition on the commands, paths, branches or SQL of a call. */
export function matchMeaning(condition: MeaningCondition, call = noCall, facts?: MachineFacts): Match {
  switch (condition.type) {
    case "command_matches": {
      if (condition.param === "command") return matchCommand(meaningOf(call, facts), condition);
      const value = paramAt(call.tool, call.params, parsePath(condition.param));
      const commands = value === undefined ? [] : textsIn(value);
      return anyMatch(commands, (command) => matchCommand(meaningOfCommand(command, facts), condition));
    }
    case "path_matches":
      return matchPath(meaningOf(call, facts), condition);
    case "git_branch":
      return matchBranch(meaningOf(call, facts), condition.match);
    case "sql_matches":
      return matchSql(meaningOf(call, facts), condition);
  }
}

/** What the call does that made the condition hold or, if it did not, what the call does instead. */
export function explainMatch(condition: MeaningCondition, match: Match, call = noCall, facts?: MachineFacts): string {
  if (match.found) return `the call ${match.found}`;
  if (match.missingFact) return "the call may match";
  const meaning = meaningOf(call, facts);
  switch (condition.type) {
    case "command_matches":
      return `the call does not run ${condition.match.join(" | ")}`;
    case "path_matches":
      return explainPaths(meaning);
    case "git_branch": {
      const names = meaning.branches.flatMap((branch) => ("name" in branch ? [`\`${branch.name}\``] : []));
      if (names.length === 0) return "no branch is checked out";
      return `the branch is ${names.join(" and ")}, not ${condition.match.join(" | ")}`;
    }
    case "sql_matches":
      return meaning.sql.length === 0 ? "the call sends no SQL" : "none of the call's SQL statements matches";
  }
}

function explainPaths({ paths }: Meaning): string {
  if (paths.length === 0) return "the call uses no path that Sluice knows of";
  const more = paths.length - mostPathsShown;
  const uses = [...paths.slice(0, mostPathsShown).map(describePath), ...(more > 0 ? [`and ${more} more`] : [])];
  return `no path matches; the call ${uses.join(", ")}`;
}
