/** Writes the first manifests for the tables of a source database. */
@NullMarked
package io.sealift.core.onboarding;

import org.jspecify.annotations.NullMarked;
