pack:
  name: sluice/cloud
  description: Asks before infrastructure, containers or cloud resources are destroyed.

hooks:
  - id: infrastructure
    on: tool_start
    condition:
      type: command_matches
      match:
        - terraform destroy
        - terraform apply -destroy
        - terraform state rm
        - terraform workspace delete
        - tofu destroy
        - tofu apply -destroy
        - tofu state rm
        - tofu workspace delete
        - terragrunt destroy
        - terragrunt apply -destroy
        - pulumi destroy
        - pulumi stack rm
        - cdk destroy
        - cdktf destroy
        - sam delete
        - serverless remove
        - sls remove
        - vagrant destroy
      except: ["* plan", "* --dry-run", "* -dry-run", "* --help"]
    action:
      type: ask
      reason: This destroys infrastructure, or makes its tool lose track of it.

  - id: kubernetes
    on: tool_start
    condition:
      type: command_matches
      match:
        - kubectl delete
        - kubectl drain
        - kubectl apply --prune
        - kubectl replace --force
        - oc delete
        - helm uninstall
        - helmfile destroy
        - eksctl delete
        - argocd app delete
        - kind delete
        - k3d delete
        - minikube delete
      # What runs inside a pod is judged as a command of its own.
      except:
        [
          "* --dry-run",
          "* --help",
          "* -h",
          "* auth can-i",
          "* exec",
          "* help",
          "* wait delete",
          "* get delete",
          helm plugin,
        ]
    action:
      type: ask
      reason: This deletes resources from a cluster.

  - id: containers
    on: tool_start
    condition:
      type: command_matches
      match:
        - docker* rm
        - docker* rmi
        - docker* prune
        - docker* down --volumes
        - docker* down --rmi
        - podman* rm
        - podman* rmi
        - podman* prune
        - podman* down --volumes
        - podman system reset
      # What runs inside a container is judged as a command of its own.
      except: ["* --dry-run", "* --help", "* exec", "* run", "* help"]
    action:
      type: ask
      reason: This deletes containers, images or volumes, and any data that is kept in them.

  - id: providers
    on: tool_start
    condition:
      type: command_matches
      match:
        - aws delete-*
        - aws *-delete-*
        - aws terminate-*
        - aws deregister-*
        - aws purge-*
        - aws release-address
        - aws schedule-key-deletion
        - aws s3 rm
        - aws s3 rb
        - aws s3 sync --delete
        - gcloud delete
        - gcloud destroy
        - gcloud storage rm
        - gcloud storage rsync --delete-unmatched-destination-objects
        - gsutil rm
        - gsutil rb
        - gsutil rsync --delete
        - bq rm
        - az delete
        - az delete-batch
        - az purge
        - az storage remove
        - azcopy remove
        - azd down
        - doctl delete
        - fly* destroy
        - heroku *destroy
        - vercel remove
        - vercel rm
        - firebase *:delete
        - rclone delete
        - rclone purge
        - gh repo delete
      except:
        - "* --dry-run"
        - "* --help"
        - "* -h"
        - "* help"
        # After a command that only reads or calls something, the word is a resource's name.
        - aws get-* *delete-*
        - aws get-* purge-*
        - aws describe-* *delete-*
        - aws list-* *delete-*
        - aws lambda invoke
        - aws logs tail
        - gcloud describe delete
        - gcloud logging read
    action:
      type: ask
      reason: This deletes resources or data at a cloud provider.

tests:
  - name: Destroying infrastructure is asked about
    tool: Bash
    params: { command: terraform -chdir=infra destroy }
    expect: { outcome: asks }
  - name: Deleting from a cluster is asked about
    tool: Bash
    params: { command: kubectl -n web delete deployment api }
    expect: { outcome: asks }
  - name: Deleting volumes is asked about
    tool: Bash
    params: { command: docker compose down -v }
    expect: { outcome: asks }
  - name: Emptying a bucket is asked about
    tool: Bash
    params: { command: "aws s3 rm s3://uploads --recursive" }
    expect: { outcome: asks }
  - name: A plan runs
    tool: Bash
    params: { command: terraform plan -destroy }
    expect: { outcome: runs }
  - name: A dry run runs
    tool: Bash
    params: { command: kubectl delete pod api --dry-run=client }
    expect: { outcome: runs }
