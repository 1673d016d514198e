-- Sealift's schema as version 1 left it, after one publication and one retirement.
CREATE TABLE $ledger.attempts (
  attempt varchar(32) NOT NULL PRIMARY KEY,
  installation varchar(16) NOT NULL,
  run varchar(64) NOT NULL,
  table_name nvarchar(128) NULL,
  table_object_id int NULL,
  recorded_at datetime2(3) NOT NULL,
  retired_at datetime2(3) NULL
);
CREATE TABLE $ledger.receipts (
  target_schema nvarchar(128) NOT NULL,
  target_table nvarchar(128) NOT NULL,
  sequence_number bigint NOT NULL,
  transfer_name nvarchar(128) NOT NULL,
  request_key nvarchar(400) NOT NULL,
  mode varchar(16) NOT NULL,
  window_from varchar(40) NULL,
  window_to varchar(40) NULL,
  window_column nvarchar(128) NULL,
  column_from varchar(40) NULL,
  column_to varchar(40) NULL,
  row_count bigint NOT NULL,
  published_at datetime2(3) NOT NULL,
  digest varchar(64) NOT NULL,
  digest_algorithm varchar(32) NOT NULL,
  column_list nvarchar(max) NOT NULL,
  metadata_digest varchar(64) NOT NULL,
  installation varchar(16) NOT NULL,
  run varchar(64) NOT NULL,
  attempt varchar(32) NOT NULL UNIQUE,
  target_object_id int NOT NULL,
  key_hash varchar(64) NOT NULL,
  PRIMARY KEY (target_schema, target_table, sequence_number),
  UNIQUE (target_schema, target_table, key_hash)
);
CREATE TABLE $ledger.format (version int NOT NULL PRIMARY KEY);
INSERT INTO $ledger.format (version) VALUES (1);

INSERT INTO $ledger.attempts (attempt, installation, run, recorded_at, retired_at)
VALUES ('aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa', 'prod', '0123456789abcdef0123456789abcdef', '2025-01-16T02:15:01', '2025-01-16T02:15:01');

INSERT INTO $ledger.receipts (
  target_schema, target_table, sequence_number, transfer_name, request_key, mode,
  window_from, window_to, row_count, published_at, digest, digest_algorithm, column_list,
  metadata_digest, installation, run, attempt, target_object_id, key_hash,
  window_column, column_from, column_to
) VALUES (
  N'$schema', N'$table', 7, N'events', N'night', 'window',
  '2025-01-15T00:00:00Z', '2025-01-16T00:00:00Z', 2, '2025-01-16T02:15:03.250',
  'abababababababababababababababababababababababababababababababab', 'sealift-sha256-sum-v1',
  N'[a]], b] decimal(9,2), [at] datetime2(0)',
  'cdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcdcd', 'prod',
  '0123456789abcdef0123456789abcdef', 'bbbbbbbbbbbbbbbbbbbbbbbbbbbbbbbb', 1,
  '532268b67e63821aa0ac0d67363042525b12c28c004c3428807b5193c799a6dd',
  N'at', '2025-01-15T00:00:00Z', '2025-01-16T00:00:00Z'
);
