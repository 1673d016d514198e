/** The transactional record of schemas, tables and columns. */
@NullMarked
package io.sealift.sandbox.standin.catalog;

import org.jspecify.annotations.NullMarked;
