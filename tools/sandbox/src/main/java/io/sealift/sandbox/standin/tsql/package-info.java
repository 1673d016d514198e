/** Parses T-SQL into syntax trees. */
@NullMarked
package io.sealift.sandbox.standin.tsql;

import org.jspecify.annotations.NullMarked;
