/** The manifest: one transfer as its author describes it. */
@NullMarked
package io.sealift.core.manifest;

import org.jspecify.annotations.NullMarked;
