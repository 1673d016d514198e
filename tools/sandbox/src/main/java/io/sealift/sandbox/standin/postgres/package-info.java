/** The PostgreSQL session behind a client, and how values are stored in it. */
@NullMarked
package io.sealift.sandbox.standin.postgres;

import org.jspecify.annotations.NullMarked;
