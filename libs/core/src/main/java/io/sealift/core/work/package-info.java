/** What the journal and the stages say to each other. */
@NullMarked
package io.sealift.core.work;

import org.jspecify.annotations.NullMarked;
