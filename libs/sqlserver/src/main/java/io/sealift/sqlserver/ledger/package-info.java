/** Sealift's own schema: attempts, their fences, and receipts. */
@NullMarked
package io.sealift.sqlserver.ledger;

import org.jspecify.annotations.NullMarked;
