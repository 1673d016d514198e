/** One class for each part of the benchmark. */
@NullMarked
package io.sealift.bench.measurement;

import org.jspecify.annotations.NullMarked;
