/** The SQL Server side of a transfer, behind one entry point. */
@NullMarked
package io.sealift.sqlserver;

import org.jspecify.annotations.NullMarked;
