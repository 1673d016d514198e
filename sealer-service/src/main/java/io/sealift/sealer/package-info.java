/** The seal stage: check every value of a draft and issue its descriptor. */
@NullMarked
package io.sealift.sealer;

import org.jspecify.annotations.NullMarked;
