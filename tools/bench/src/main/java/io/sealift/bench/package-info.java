/** The benchmark's command. */
@NullMarked
package io.sealift.bench;

import org.jspecify.annotations.NullMarked;
