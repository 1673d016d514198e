/** Attempt tables: the bulk load and the read-back. */
@NullMarked
package io.sealift.sqlserver.stage;

import org.jspecify.annotations.NullMarked;
