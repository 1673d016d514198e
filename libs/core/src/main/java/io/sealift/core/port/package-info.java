/** What the stages need from the outside. Every method reports failure by SealiftException. */
@NullMarked
package io.sealift.core.port;

import org.jspecify.annotations.NullMarked;
