/** Chooses the servers that tests run on: given ones, containers, or the local sandbox. */
@NullMarked
package io.sealift.testkit;

import org.jspecify.annotations.NullMarked;
