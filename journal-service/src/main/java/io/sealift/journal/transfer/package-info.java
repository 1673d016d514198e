/** The transfers that a journal serves: their manifests, schedules and health. */
@NullMarked
package io.sealift.journal.transfer;

import org.jspecify.annotations.NullMarked;
