package io.sealift.sandbox.standin.tds;

/** The kind of statement that a DONE token ends. Drivers decide by it what counts as a result. */
public enum Command {
  OTHER(0xf9),
  FAILED(0xfd),
  SELECT(0xc1),
  INSERT(0xc3),
  DELETE(0xc4),
  UPDATE(0xc5),
  CREATE(0xc6),
  DROP(0xc7),
  ALTER(0xd8),
  EXECUTE(0xe0),
  TRUNCATE(0xea),
  BULK_INSERT(0xf0);

  private final int code;

  Command(int code) {
    this.code = code;
  }

  int code() {
    return code;
  }
}
