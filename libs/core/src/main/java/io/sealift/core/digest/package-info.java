/** The row digest, sealift-sha256-sum-v1, and the hashes that bind metadata. */
@NullMarked
package io.sealift.core.digest;

import org.jspecify.annotations.NullMarked;
