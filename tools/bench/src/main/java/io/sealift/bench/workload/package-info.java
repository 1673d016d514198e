/** The tables that are measured, and the proof that a target equals its source. */
@NullMarked
package io.sealift.bench.workload;

import org.jspecify.annotations.NullMarked;
