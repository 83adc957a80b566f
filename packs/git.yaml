pack:
  name: sluice/git
  description: Refuses git commands that lose work or rewrite a protected branch, and asks before other forced pushes.
  params:
    protected_branches:
      default: [main, master, trunk, production]
      description: The branches that can't be forced or deleted. `*` stands for any part of a name.

hooks:
  - id: uncommitted-work
    on: tool_start
    condition:
      type: command_matches
      match:
        - git reset --hard
        - git reset --merge
        - git checkout --
        - git checkout --force
        - git switch --force
        - git restore --worktree
        - git clean --force
        - git worktree remove --force
        - git submodule deinit --force
        - git submodule update --force
        - git diff | git apply --reverse
        - git read-tree --reset -u
        - git checkout-index --force
      # Taking one side of a conflict loses nothing that isn't in a commit.
      except: ["* --dry-run", "* --help", git * --ours, git * --theirs]
    action:
      type: gate
      reason: >-
        This would discard uncommitted work, some of which may be the user's. Set it aside with `git stash -u`, or undo
        your own edits by editing the files. If it really must go, ask the user to run the command.

  - id: stashes
    on: tool_start
    condition:
      type: command_matches
      match: [git stash drop, git stash clear]
      except: ["* --help", git stash push, git stash save]
    action:
      type: gate
      reason: A stash may be the only copy of some work. Use `git stash pop`, which drops it once it is applied, or leave it.

  - id: unmerged-branches
    on: tool_start
    condition:
      type: command_matches
      match: [git branch --delete --force, git update-ref --delete]
      except: ["* --help", git branch --remotes]
    action:
      type: gate
      reason: >-
        This deletes a branch even if its commits are nowhere else. Use `git branch -d`, which deletes only a merged
        branch. If git refuses, leave the branch and tell the user.

  - id: protected-branches
    on: tool_start
    condition:
      type: command_matches
      match:
        - git push --force
        - git push --force-with-lease
        - git push --delete
        - git branch --delete
        - git branch --force
        - git checkout -B '*' $ARG
        - git switch --force-create '*' $ARG
      except:
        - "* --dry-run"
        - "* --help"
        # `git branch -M main` is how a new repository names its first branch.
        - git branch --move
        # Tidying up by a list of names. Git deletes only merged ones, and `unmerged-branches` refuses `--force`.
        - git branch --delete '$*'
      branch: "{{params.protected_branches}}"
    action:
      type: gate
      reason: >-
        A protected branch can't be forced or deleted. Push to a branch of your own, naming it as in
        `git push origin my-branch`, and open a pull request. To undo a commit, use `git revert`.

  - id: forced-push
    on: tool_start
    condition: { type: command_matches, match: git push --force, except: ["* --dry-run", "* --help"] }
    action:
      type: ask
      reason: A plain forced push overwrites whatever others have pushed. `--force-with-lease` checks for that first.

  - id: history
    on: tool_start
    condition:
      type: command_matches
      match:
        - git filter-branch
        - git filter-repo
        - git-filter-repo
        - git reflog expire
        - git reflog delete
        - git gc --prune=now
      except: ["* --dry-run", "* --help", "* --analyze"]
    action:
      type: ask
      reason: This rewrites the repository's history, or removes the record from which lost commits are recovered.

tests:
  - name: A hard reset is refused
    tool: Bash
    params: { command: git reset --hard HEAD~2 }
    expect: { outcome: refused, refused_by: uncommitted-work }
  - name: Overwriting a changed file is refused
    tool: Bash
    params: { command: git checkout src/cart.ts }
    expect: { outcome: refused, refused_by: uncommitted-work }
  - name: Dropping a stash is refused
    tool: Bash
    params: { command: git stash drop }
    expect: { outcome: refused, refused_by: stashes }
  - name: Deleting an unmerged branch is refused
    tool: Bash
    params: { command: git branch -D spike }
    expect: { outcome: refused, refused_by: unmerged-branches }
  - name: Forcing a protected branch is refused, even with a lease
    tool: Bash
    params: { command: "git push --force-with-lease origin HEAD:main" }
    expect: { outcome: refused, refused_by: protected-branches }
  - name: A plain forced push elsewhere is asked about
    tool: Bash
    params: { command: git push -f origin topic }
    expect: { outcome: asks }
  - name: A forced push with a lease runs elsewhere
    tool: Bash
    params: { command: git push --force-with-lease origin topic }
    expect: { outcome: runs }
  - name: A dry run runs
    tool: Bash
    params: { command: git clean -fdn }
    expect: { outcome: runs }
  - name: Unstaging and switching run
    tool: Bash
    params: { command: "git restore --staged . && git checkout topic" }
    expect: { outcome: runs }
