import { type Invocation, withText } from "@/lib/core/meaning/programs/invocation";
import type { Program, ProgramTable } from "@/lib/core/meaning/programs/program";
import { looksLikeSql } from "@/lib/core/meaning/sql";

/** For a client that has no entry of its own: any argument that reads like a statement is one. */
export const otherSqlClient: Program = {
  readsSql: true,
  follow({ command, scope }) {
    for (const word of command.words.slice(1)) {
      const value = withText(word, word.text.replace(/^--?[\w-]+=/, ""));
      if (looksLikeSql(value.text)) scope.collector.addSql(value);
    }
  },
};

/** Database clients and migration tools. */
export const databases: ProgramTable = {
  "psql pgcli": {
    options: `-c --command=sql, -f --file=sqlfile, -o --output=write, -d --dbname=, -h --host=, -p --port=,
      -U --username=, -v --set --variable=, -F --field-separator=, -P --pset=, -a --echo-all`,
    readsSql: true,
  },
  "mysql mariadb mycli": {
    options: "-e --execute=sql, -D --database=, -h --host=, -P --port=, -u --user=, -S --socket=, -p --password?",
    readsSql: true,
  },
  "sqlite3 sqlite duckdb": {
    singleDash: true,
    options: "-c -s -cmd=sql, -init=sqlfile, -separator=",
    operands: ["read", "sql"],
    readsSql: true,
  },
  "cockroach cqlsh bq wrangler turso snow supabase manage.py": otherSqlClient,
  prisma: { ...otherSqlClient, options: "--schema=, --name=, --url=, --file=sqlfile, -f --force" },
  "pg_dump pg_dumpall mysqldump": { options: "-f --result-file --file=write, -d=, -h=, -p?, -U=, -u=, -t=, -F=" },
  pg_restore: { options: "-c --clean, -d --dbname=, -h=, -p=, -U=, -j=, -l --list", operands: ["read"] },
  "dropdb createdb": { options: "-h=, -p=, -U=" },
  "redis-cli valkey-cli": { options: "-h=, -p=, -a=, -n=, -u=, --pattern=", follow: inputAsArguments(/\s+/) },
  "mongo mongosh": {
    options: "--eval=, --host=, --port=, -u --username=, -p --password=, -f --file=read",
    follow: inputAsArguments("\n"),
  },
};

/** These clients take the same commands on their standard input as in their arguments, so one pattern finds both. */
function inputAsArguments(separator: RegExp | string) {
  return ({ command, input = [] }: Invocation): void => {
    for (const word of input) {
      for (const part of word.text.split(separator))
        command.arguments.push({ ...withText(word, part), kind: "operand" });
    }
  };
}
