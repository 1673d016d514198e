/** The loop that all stages share: hear an offer, claim it, keep the lease, report. */
@NullMarked
package io.sealift.worker;

import org.jspecify.annotations.NullMarked;
