/** The proof of a publication. */
@NullMarked
package io.sealift.core.receipt;

import org.jspecify.annotations.NullMarked;
