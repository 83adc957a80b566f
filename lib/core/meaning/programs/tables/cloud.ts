import { literal } from "@/lib/core/meaning/meaning";
import { type Invocation, scopeOfRunner, withText } from "@/lib/core/meaning/programs/invocation";
import type { Program, ProgramTable } from "@/lib/core/meaning/programs/program";

const inContainer = { after: 1, isRemote: true, isInContainer: true };

const execOptions = "-e --env=, --env-file=, -u --user=, -w --workdir=, --index=";
const exec: Program = { options: execOptions, wraps: inContainer };
const run: Program = {
  options: `${execOptions}, -v --volume=, --mount=, -p --publish=, --name=, --net --network=, --entrypoint=, --platform=,
    -l --label=, -m --memory=, --cpus=, --gpus=, -h --hostname=, --add-host=, --restart=, --pull=, --cap-add=,
    --cap-drop=, --device=, --tmpfs=, --shm-size=, --ulimit=, --security-opt=, --volumes-from=, --link=, --log-driver=`,
  wraps: inContainer,
};
const remove: Program = { options: "-f --force, -v --volumes, -a --all" };

const cp: Program = { follow: copyWithContainer };

const compose: Program = {
  options: "-f --file=read, -p --project-name=, --profile=, --env-file=, --project-directory=",
  subcommands: {
    exec,
    run,
    cp,
    down: { options: "-v --volumes, --rmi=, -t --timeout=" },
    rm: remove,
    logs: { options: "-f --follow" },
  },
};
const resource: Program = { subcommands: { "rm remove": remove, prune: remove, exec, run } };

/** Containers, clusters and cloud providers. */
export const cloud: ProgramTable = {
  "docker podman nerdctl": {
    options: "-H --host=, -c --context=, --config=, --filter=, --format=",
    subcommands: {
      ...{ exec, run, cp, compose, rm: remove, rmi: remove },
      ...{ container: resource, image: resource, volume: resource, network: resource, system: resource },
      build: { options: "-f --file=read, -t --tag=, --build-arg=, --target=, --platform=, --secret=" },
      logs: { options: "-f --follow, -n --tail=" },
    },
  },
  "docker-compose podman-compose": compose,
  "kubectl oc": {
    options: `-n --namespace=, --context=, --cluster=, --kubeconfig=, -f --filename=read, -k --kustomize=, -o --output=,
      -l --selector=, -c --container=, -A --all-namespaces, -R --recursive, -p --patch=, --from-file=, --from-env-file=read`,
    subcommands: { cp, exec: { wraps: inContainer }, logs: { options: "-f --follow, -p --previous" } },
  },
  helm: {
    options: "-n --namespace=, --kube-context=, -f --values=read, --set=, --version=, -o --output=",
    subcommands: { "uninstall un del delete": {} },
  },
  "terraform tofu terragrunt": {
    singleDash: true,
    options: `-chdir=cwd, --destroy -destroy, --auto-approve -auto-approve, --target -target=, -var=, -var-file=, -out=write,
      -h -help --help`,
  },
  pulumi: { options: "-s --stack=, -C --cwd=cwd, --preview-only --dry-run", subcommands: { "destroy down dn": {} } },
  aws: {
    options: `--profile=, --region=, --output=, --query=, --endpoint-url=, --exclude=, --include=,
      --generate-cli-skeleton --dryrun --dry-run`,
    subcommands: {
      s3: { subcommands: { cp: { follow: copyToBucket }, sync: { isRecursive: true, follow: copyToBucket } } },
    },
  },
  gcloud: {
    options: "--project=, --zone=, --region=, --format=, --filter=, -q --quiet, --command=",
    follow: runOnInstance,
  },
  gsutil: { subcommands: { cp: { follow: copyToBucket }, rsync: { options: "-d --delete, -n --dry-run" } } },
  az: { options: "-g --resource-group=, -n --name=, -o --output=, --query=, --subscription=, -w --what-if --dry-run" },
};

function copyToBucket({ operands, use }: Invocation): void {
  for (const [index, path] of operands.entries()) {
    if (!path.text.includes("://")) use(index === operands.length - 1 ? "write" : "read", path);
  }
}

/** `docker cp web:/app/a.log .` names a file in a container after a colon. */
function copyWithContainer({ operands: [source, target], use }: Invocation): void {
  if (!source || !target) return;
  use("read", withText(source, source.text.slice(source.text.indexOf(":") + 1)), true);
  if (!target.text.includes(":")) use("write", target, false);
}

/** `gcloud compute ssh NAME --command TEXT` */
function runOnInstance(invocation: Invocation): void {
  const [script = literal("")] = invocation.valuesOf("--command");
  invocation.runScript(script, { scope: scopeOfRunner(invocation, true) });
}
