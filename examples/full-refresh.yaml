# yaml-language-server: $schema=../docs/manifest.schema.json
# Replaces every row of dbo.customers, and creates the table on the first run.
version: 1
name: customers
source:
  connection: source
  table: shop.customers
  exclude: [password_hash]
target:
  connection: target
  table: dbo.customers
mode: full_refresh
columns:
  email:
    type: nvarchar(320)
  balance:
    type: decimal(18,2)
quality:
  allow_empty: false
  max_shrink_percent: 50
  unique: [[id]]
