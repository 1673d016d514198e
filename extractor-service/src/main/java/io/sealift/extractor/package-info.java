/** The extract stage: admit a run, read its source once, write drafts. */
@NullMarked
package io.sealift.extractor;

import org.jspecify.annotations.NullMarked;
