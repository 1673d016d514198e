/** A chunk on its way: drafted, sealed, verified. */
@NullMarked
package io.sealift.core.chunk;

import org.jspecify.annotations.NullMarked;
