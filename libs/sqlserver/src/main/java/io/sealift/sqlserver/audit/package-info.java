/** Compares a target's rows with its receipts. */
@NullMarked
package io.sealift.sqlserver.audit;

import org.jspecify.annotations.NullMarked;
