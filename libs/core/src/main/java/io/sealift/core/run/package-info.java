/** A run as its requester sees it. */
@NullMarked
package io.sealift.core.run;

import org.jspecify.annotations.NullMarked;
