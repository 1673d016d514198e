/** What users can ask of a pipeline, by whatever way they reach it. */
@NullMarked
package io.sealift.journal.operate;

import org.jspecify.annotations.NullMarked;
