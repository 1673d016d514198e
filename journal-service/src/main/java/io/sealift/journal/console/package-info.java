/** The web console. Qute escapes every value that a template shows. */
@NullMarked
package io.sealift.journal.console;

import org.jspecify.annotations.NullMarked;
