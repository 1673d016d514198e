/** The journal: a pure state machine that records each step and hands out the next. */
@NullMarked
package io.sealift.core.journal;

import org.jspecify.annotations.NullMarked;
