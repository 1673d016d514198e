/** A stand-in for SQL Server: a TDS front on PostgreSQL. */
@NullMarked
package io.sealift.sandbox.standin;

import org.jspecify.annotations.NullMarked;
