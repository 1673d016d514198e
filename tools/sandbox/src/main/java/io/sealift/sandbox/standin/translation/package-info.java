/** Types T-SQL expressions and queries, and renders them for PostgreSQL. */
@NullMarked
package io.sealift.sandbox.standin.translation;

import org.jspecify.annotations.NullMarked;
