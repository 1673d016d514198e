/** The one transaction that replaces a target's rows and writes the receipt. */
@NullMarked
package io.sealift.sqlserver.publication;

import org.jspecify.annotations.NullMarked;
