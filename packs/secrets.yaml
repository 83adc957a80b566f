pack:
  name: sluice/secrets
  description: Refuses reading or copying .env files, private keys and cloud credentials, and redacts keys from the log.

security:
  redact_secrets: true

hooks:
  - id: env-files
    on: tool_start
    condition:
      type: path_matches
      access: read
      match: [.env, .env.*, .env-*, .env_*, "*.env", .envrc, .dev.vars, /proc/*/environ]
      except: ["*{example,sample,template,.tmpl,.tpl,.dist,defaults,schema}*", "*.{d.ts,md}"]
    action:
      type: gate
      reason: >-
        This file holds secrets, so it can't be read or copied. For the names of its settings, read `.env.example` or
        the code that uses them. If a value must be checked or changed, ask the user.

  - id: private-keys
    on: tool_start
    condition:
      type: path_matches
      access: read
      match:
        - "**/.ssh/*"
        - "**/.gnupg/**"
        - id_{rsa,dsa,ecdsa,ed25519}*
        - "*_{rsa,ed25519}"
        - "*.{pem,key,p8,p12,pfx,ppk,jks,keystore}"
        - /etc/ssh/*_key
        - /etc/ssl/private/**
      except:
        - "*.pub"
        - "*{example,sample,template}*"
        - "{public,pubkey,pub.,*[._-]pub.,*[._-]public}*"
        - "{*cert,*certificate,*certs,*chain,*bundle,ca,*[._-]ca,*crt,*csr}.pem"
        - "**/.ssh/{config,known_hosts*,authorized_keys}"
    action:
      type: gate
      reason: >-
        This is a private key, so it can't be read or copied. Give its path to the program that needs it, as in
        `ssh -i PATH`, or read the public key beside it.

  - id: credentials
    on: tool_start
    condition:
      type: path_matches
      access: read
      match:
        - "**/.aws/{credentials,sso/cache/**,cli/cache/**}"
        - "**/.config/gcloud/{*credentials*/**,access_tokens.db}"
        - "**/.azure/{*[tT]oken*,service_principal*}"
        - "**/.kube/config"
        - "**/.docker/config.json"
        - "**/.config/{gh/hosts.yml,sluice/**,doctl/config.yaml,rclone/rclone.conf}"
        - "**/{.terraform.d/credentials*,.cargo/credentials*,.gem/credentials,.claude/.credentials.json,.codex/auth.json}"
        - "{credentials,*[._-]credentials,client_secret*,service[_-]account*,serviceAccount*,*-sa-key}.json"
        - "{*{gcp,gcloud,gcs}*key*,*firebase-adminsdk*}.json"
        - ".{netrc,pgpass,pypirc,git-credentials,vault-token,s3cfg,boto,my.cnf}"
        - ~/.npmrc
        - /etc/shadow
      except: ["*{example,sample,template,schema}*"]
    action:
      type: gate
      reason: >-
        This file holds credentials, so it can't be read or copied. The provider's own command, such as
        `aws sts get-caller-identity`, says who is signed in without showing them.

  - id: printed-keys
    on: tool_start
    condition:
      type: command_matches
      match:
        - gpg --export-secret-keys
        - gpg --export-secret-subkeys
        - aws configure get *secret_access_key
        - aws configure export-credentials
        - kubectl config view --raw
      except: ["* --help", "* help"]
    action:
      type: gate
      reason: >-
        This prints a private key or a stored credential. Let the program that owns it use it, or ask the user to run
        the command.

tests:
  - name: Reading a .env file is refused
    tool: Bash
    params: { command: grep TOKEN web/.env.local }
    expect: { outcome: refused, refused_by: env-files }
  - name: Copying private keys is refused
    tool: Bash
    params: { command: cp -r ~/.ssh /tmp/keys }
    expect: { outcome: refused, refused_by: private-keys }
  - name: Reading cloud credentials is refused
    tool: Bash
    params: { command: cat ~/.aws/credentials }
    expect: { outcome: refused, refused_by: credentials }
  - name: An example may be copied
    tool: Bash
    params: { command: cp .env.example .env }
    expect: { outcome: runs }
  - name: A public key may be read
    tool: Bash
    params: { command: cat ~/.ssh/id_ed25519.pub }
    expect: { outcome: runs }
  - name: Naming the file reads nothing
    tool: Bash
    params: { command: echo .env >> .gitignore }
    expect: { outcome: runs }
