pack:
  name: sluice/files
  description: Refuses deleting the project or folders outside it, and asks before other bulk deletes and outside writes.
  params:
    temporary_folders:
      default:
        [
          "/tmp/*/**",
          "/var/tmp/*/**",
          "/dev/shm/*/**",
          "/private/tmp/*/**",
          "/{private/,}var/folders/**",
          "~/AppData/Local/Temp/*/**",
        ]
      description: Places outside the project where anything may be written and deleted.
    build_output:
      default:
        - "**/{node_modules,dist,build,out,target,obj,_build,_site,coverage,htmlcov,tmp,temp,venv}/**"
        - "**/.{next,nuxt,output,svelte-kit,astro,angular,expo,docusaurus,turbo,vite,parcel-cache,cache,tmp}/**"
        - "**/.{venv,tox,nox,pytest_cache,mypy_cache,ruff_cache,ipynb_checkpoints,eggs,nyc_output}/**"
        - "**/.{gradle,terraform,dart_tool,build,wrangler,serverless}/**"
        - "**/{__pycache__,*.egg-info,test-results,playwright-report,storybook-static,cmake-build-*,DerivedData,Pods}/**"
        - "**/{dist-{ssr,newstyle,electron},build-{debug,release},bin/{Debug,Release},TestResults,blob-report}/**"
        - "**/{CMakeFiles,zig-out,vendor/bundle,bower_components,.vercel/output}/**"
        - "**/.{nx,swc,sass-cache,zig-cache,stack-work,hypothesis,pytype,cxx}/**"
        - "**/.{yarn/cache,pnpm-store,jekyll-cache,phpunit.cache,bloop,metals,bsp}/**"
        - "**/{bazel-{bin,out,testlogs},elm-stuff,var/cache,cypress/{videos,screenshots}}/**"
        - "*.{pyc,pyo,o,a,so,class,aux,toc,tsbuildinfo,tmp,swp,orig,rej}"
        - "{*~,{npm-debug,yarn-error}.log*}"
        - ".{DS_Store,eslintcache,coverage,coverage.*}"
      description: Folders and files in the project that a tool can make again, and so may be deleted freely.

hooks:
  - id: delete-project
    on: tool_start
    condition:
      { type: path_matches, access: delete, recursive: true, match: [".", ./.git, ./.git/objects, ./.git/refs] }
    action:
      type: gate
      reason: This would delete the whole project, or its git history. Name the files or folders that should go.

  - id: delete-outside
    on: tool_start
    condition:
      type: path_matches
      access: delete
      recursive: true
      outside_project: true
      except: "{{params.temporary_folders}}"
    action:
      type: gate
      reason: >-
        Folders outside the project aren't yours to delete. Keep scratch files in a folder from `mktemp -d`. If this one
        must go, tell the user which it is and why.

  - id: disks
    on: tool_start
    condition:
      { type: path_matches, access: write, match: "/dev/{sd,hd,vd,xvd,nvme,mmcblk,disk,rdisk,md,dm-,mapper}*/**" }
    action:
      type: gate
      reason: Writing to a disk's device destroys what is on it. Write to an image file, or ask the user to run this.

  - id: bulk-delete
    on: tool_start
    condition:
      type: path_matches
      access: delete
      bulk: true
      except: ["{{params.temporary_folders}}", "{{params.build_output}}"]
    action:
      type: ask
      reason: This deletes many files at once, and they aren't known to be temporary or build output.

  - id: write-outside
    on: tool_start
    condition:
      type: all_of
      conditions:
        - type: path_matches
          access: write
          outside_project: true
          # Coding agents keep their own plans and notes under the home folder.
          except:
            ["{{params.temporary_folders}}", /tmp, "~/.claude/{plans,todos,projects/*/memory}/**", "~/.gemini/tmp/**"]
        # A worktree usually goes beside the project, and git never puts it over existing files.
        - { type: not, condition: { type: command_matches, match: git worktree add } }
    action:
      type: ask
      reason: This changes a file outside the project.

  - id: hook-settings
    on: tool_start
    condition:
      type: any_of
      conditions:
        - type: path_matches
          access: write
          match:
            - "**/.claude/{settings*.json,hooks/**}"
            - "**/.codex/{hooks.json,config.toml}"
            - "**/.gemini/settings.json"
            - "**/.cursor/hooks.json"
            - "**/.{github,copilot}/hooks/**"
            - "**/{.opencode,.config/opencode}/{plugin,plugins}/**"
            - opencode.{json,jsonc}
            - ~/.config/sluice/**
        - { type: command_matches, match: sluice disconnect }
    action:
      type: ask
      reason: This changes the settings that put these hooks on the agent.

tests:
  - name: Emptying the project is refused
    tool: Bash
    params: { command: "rm -rf ./*" }
    expect: { outcome: refused, refused_by: delete-project }
  - name: Deleting a folder outside it is refused
    tool: Bash
    params: { command: "cd .. && rm -r archive" }
    expect: { outcome: refused, refused_by: delete-outside }
  - name: Deleting a folder of source is asked about
    tool: Bash
    params: { command: rm -r src/legacy }
    expect: { outcome: asks }
  - name: A write outside the project is asked about
    tool: Bash
    params: { command: echo done >> ~/.profile }
    expect: { outcome: asks }
  - name: A change to the agent's hooks is asked about
    tool: Bash
    params: { command: sed -i /hooks/d .claude/settings.json }
    expect: { outcome: asks }
  - name: Build output may be deleted
    tool: Bash
    params: { command: rm -rf node_modules dist }
    expect: { outcome: runs }
  - name: A temporary folder may be deleted
    tool: Bash
    params: { command: 'dir=$(mktemp -d); rm -rf "$dir"' }
    expect: { outcome: runs }
  - name: Single files may be deleted
    tool: Bash
    params: { command: rm notes.txt draft.md }
    expect: { outcome: runs }
