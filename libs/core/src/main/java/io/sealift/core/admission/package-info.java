/** Decides, before any row is read, where each source column goes and whether the run may start. */
@NullMarked
package io.sealift.core.admission;

import org.jspecify.annotations.NullMarked;
