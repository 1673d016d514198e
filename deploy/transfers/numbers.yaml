# compose.yaml creates this table in ClickHouse, and reads every manifest in this directory.
source: {connection: source, table: default.numbers}
target: {connection: target, table: dbo.numbers}
mode: full_refresh
