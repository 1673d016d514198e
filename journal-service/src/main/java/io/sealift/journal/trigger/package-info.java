/** Requests from outside, and the events that answer them. */
@NullMarked
package io.sealift.journal.trigger;

import org.jspecify.annotations.NullMarked;
