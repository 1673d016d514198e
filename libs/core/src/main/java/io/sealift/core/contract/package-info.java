/** The type contract: what one run reads, and where each value goes. */
@NullMarked
package io.sealift.core.contract;

import org.jspecify.annotations.NullMarked;
