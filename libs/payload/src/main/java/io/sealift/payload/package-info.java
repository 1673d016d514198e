/** Chunks as Arrow IPC files: writing, sealing and reading them, and the store they rest in. */
@NullMarked
package io.sealift.payload;

import org.jspecify.annotations.NullMarked;
