/** Stable error codes, and the one exception that carries them. */
@NullMarked
package io.sealift.core.failure;

import org.jspecify.annotations.NullMarked;
