/** The processes and databases of one benchmark. */
@NullMarked
package io.sealift.bench.rig;

import org.jspecify.annotations.NullMarked;
