/** Runs T-SQL statements with SQL Server's rules for transactions and errors. */
@NullMarked
package io.sealift.sandbox.standin.execution;

import org.jspecify.annotations.NullMarked;
