/** The REST API, through which runs are started and looked up. */
@NullMarked
package io.sealift.journal.api;

import org.jspecify.annotations.NullMarked;
