package io.sealift.sandbox.standin.tds;

import io.sealift.sandbox.standin.types.SqlType;

/** A column of a result set. */
public record ResultColumn(
    String name, SqlType type, boolean nullable, boolean identity, boolean computed) {}
