/** Who may reach the API and the console, and as what. */
@NullMarked
package io.sealift.journal.access;

import org.jspecify.annotations.NullMarked;
