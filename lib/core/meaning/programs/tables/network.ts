import { literal, unknownText, type Word } from "@/lib/core/meaning/meaning";
import { baseName, resolvePath, withHome } from "@/lib/core/meaning/paths";
import { type Invocation, withText } from "@/lib/core/meaning/programs/invocation";
import type { ProgramTable } from "@/lib/core/meaning/programs/program";

/** Programs that download and upload. */
export const network: ProgramTable = {
  curl: {
    options: `-X --request=, -d --data-ascii --data-binary --data-urlencode --json --data=, --data-raw=, -F --form=,
      -H --header=, -o --output=, -O --remote-name, -T --upload-file=read, -u --user=, -A --user-agent=, -e --referer=,
      -b --cookie=, -c --cookie-jar=write, -D --dump-header=write, -K --config=read, -w --write-out=, -m --max-time=,
      -x --proxy=, -r --range=, --connect-timeout=, --retry=, --proto=, --cert=, --key=, --cacert=, -k --insecure,
      -f --fail, -s --silent, -S --show-error, -L --location, -I --head, -a --append`,
    follow(invocation) {
      const { operands, valuesOf, has, use, scope } = invocation;
      // `-d @file` and `-F name=@file` send the file.
      for (const value of valuesOf("--data", "--form", "--header")) {
        const [, path] = /^(?:[\w.-]*=?)[@<]([^;]+)/.exec(value.text) ?? [];
        const isAddress = /^[\w.-]+@/.test(value.text);
        if (path && !isAddress) use("read", withHome(withText(value, path), scope.home));
      }
      for (const address of operands.filter(({ text }) => text.startsWith("file://"))) {
        use("read", withText(address, address.text.slice("file://".length)));
      }
      save(invocation, [...valuesOf("--output"), ...(has("--remote-name") ? operands.map(nameInAddress) : [])]);
    },
  },
  wget: {
    options: `-O --output-document=, -o --output-file=write, -P --directory-prefix=cwd, -i --input-file=read,
      --post-file=read, --body-file=read, --post-data=, --header=, -U --user-agent=, -T --timeout=, -t --tries=,
      -q --quiet, --spider --dry-run`,
    follow(invocation) {
      const named = invocation.valuesOf("--output-document");
      save(invocation, named.length > 0 ? named : invocation.operands.map(nameInAddress));
    },
  },
  "ping dig nslookup host nc ncat ssh-add": {},
  "ssh-keygen": {
    options: "-f=, -t=, -C=, -N=, -b=, -R=, -F=",
    follow({ valuesOf, has, use }) {
      if (!has("-l", "-y", "-F")) for (const file of valuesOf("-f")) use("write", file);
    },
  },
};

function nameInAddress(address: Word): Word {
  return withText(address, `./${baseName(address.text.split(/[?#]/, 1)[0] ?? "")}`);
}

/** Notes where the download goes, so that running that file later in the call counts as running the download. */
function save({ command, use, scope }: Invocation, files: Word[]): void {
  const download = { ...literal(unknownText), unknown: `what \`${command.program}\` downloads`, from: [command] };
  for (const file of files) {
    use("write", file, false);
    scope.collector.contents.set(resolvePath(scope.cwd, file), [download]);
  }
}
