# yaml-language-server: $schema=../docs/manifest.schema.json
# Replaces the last three days in Berlin every night, or the rows between --from and --to.
version: 1
name: events
source:
  connection: source
  table: web.events
  where: kind != 'test'
target:
  connection: target
  table: dbo.events
  lock_timeout: 45s
mode: window
timezone: Europe/Berlin
window:
  column: event_time
  every: 1d
  replace_last: 3d
schedule:
  cron: "15 2 * * *"
columns:
  tags:
    expression: toJSONString(tags)
  event_time:
    name: EventTime
quality:
  min_rows: 1000
  not_null: [user_id, kind]
limits:
  max_rows: 500000
  max_ipc_file_bytes: 32MiB
