/** Medians, paired comparisons and the order of trials. */
@NullMarked
package io.sealift.bench.statistics;

import org.jspecify.annotations.NullMarked;
