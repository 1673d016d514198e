/** The Tabular Data Stream protocol, version 7.4. */
@NullMarked
package io.sealift.sandbox.standin.tds;

import org.jspecify.annotations.NullMarked;
