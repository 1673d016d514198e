/** Loading with freebcp, which the product never does. */
@NullMarked
package io.sealift.bench.bcp;

import org.jspecify.annotations.NullMarked;
