/** The import stage: load a sealed chunk into an attempt table and read it back. */
@NullMarked
package io.sealift.importer;

import org.jspecify.annotations.NullMarked;
