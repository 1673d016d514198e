/** JMH benchmarks of the loops that run for every cell. */
@NullMarked
package io.sealift.bench.micro;

import org.jspecify.annotations.NullMarked;
