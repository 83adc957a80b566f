pack:
  name: sluice/databases
  description: Asks before a database, a table or all of a table's rows are lost.

hooks:
  - id: drop
    on: tool_start
    condition:
      type: sql_matches
      pattern: ^(drop|truncate)\b|^alter table .*\bdrop\b
      except: ^alter table .*\bdrop (not null|default)$
    action:
      type: ask
      reason: This drops or empties a part of a database, which can't be undone.

  - id: every-row
    on: tool_start
    condition:
      type: any_of
      conditions:
        - { type: sql_matches, pattern: '(^|^with .*\) ?)(delete\b|update .* set\b)', except: \bwhere\b }
        - { type: sql_matches, pattern: "^(delete|update) .* where (true|1|1 ?= ?1)$" }
    action:
      type: ask
      reason: With no `WHERE` to narrow it, this deletes or changes every row of the table.

  - id: reset
    on: tool_start
    condition:
      type: command_matches
      match:
        # Servers and their clients
        - dropdb
        - pg_dropcluster
        - pg_restore --clean
        - mysqladmin drop
        - mariadb-admin drop
        - "*-cli flushall"
        - "*-cli flushdb"
        - "*-cli FLUSHALL"
        - "*-cli FLUSHDB"
        - redis-cli | xargs redis-cli del
        - redis-cli | xargs redis-cli DEL
        - mongo* "*dropDatabase(*"
        - mongo* "*.drop(*"
        - mongo* "*.deleteMany({})*"
        - mongo* "*.deleteMany({ })*"
        - mongo* "*.deleteMany()*"
        - mongo* "*.remove({})*"
        - mongorestore --drop
        - supabase db reset
        - heroku pg:reset
        - turso db destroy
        - wrangler d1 delete
        # Migration tools
        - prisma migrate reset
        - prisma db push --force-reset
        - prisma db push --accept-data-loss
        - drizzle-kit push --force
        - typeorm* schema:drop
        - mikro-orm schema:drop
        - mikro-orm *:fresh
        - sequelize* db:drop
        - sequelize* db:migrate:undo:all
        - knex migrate:rollback --all
        - rails db:drop*
        - rails db:*reset*
        - rails db:purge*
        - rails db:schema:load
        - rails db:truncate_all
        - rails db:seed:replant
        - rails db:migrate VERSION=0
        - rails runner *.delete_all*
        - rails runner *.destroy_all*
        - rake db:drop*
        - rake db:*reset*
        - rake db:purge*
        - rake db:schema:load
        - manage.py flush
        - manage.py reset_db
        - manage.py migrate zero
        - manage.py shell "*.objects.all().delete(*"
        - django-admin flush
        - alembic downgrade base
        - flask db downgrade base
        - artisan migrate:fresh
        - artisan migrate:refresh
        - artisan migrate:reset
        - artisan db:wipe
        - console doctrine:*:drop
        - mix ecto.drop
        - mix ecto.reset
        - dotnet ef database drop
        - diesel database reset
        - sqlx database drop
        - sqlx database reset
        - flyway clean
        - liquibase drop*
        - mvn* flyway:clean
        - mvn* liquibase:dropAll
        - gradle* *flywayClean
        - atlas schema clean
        - dbmate drop
        - goose reset
        - migrate drop
        # The usual names of a project's own scripts
        - "*npm db:reset*"
        - "*npm db:drop*"
        - "*npm migrate:reset"
        - yarn db:reset*
        - yarn db:drop*
        - bun db:reset*
        - make db-reset
        - make reset-db
      except: ["* --dry-run", "* --help", "*-cli get flush*", manage.py test, 'rails runner "*.where(*"']
    action:
      type: ask
      reason: This drops or resets a database, and its data is lost.

tests:
  - name: Dropping a table is asked about
    tool: Bash
    params: { command: 'psql -c "DROP TABLE orders"' }
    expect: { outcome: asks }
  - name: A delete with no WHERE is asked about
    tool: Bash
    params: { command: 'echo "delete from orders" | docker exec -i db mysql' }
    expect: { outcome: asks }
  - name: A reset is asked about
    tool: Bash
    params: { command: npx prisma migrate reset }
    expect: { outcome: asks }
  - name: A delete of some rows runs
    tool: Bash
    params: { command: 'psql -c "delete from orders where id = 7"' }
    expect: { outcome: runs }
  - name: A read runs
    tool: Bash
    params: { command: 'sqlite3 app.db "select count(*) from orders"' }
    expect: { outcome: runs }
