/** Connections, batches, quoting, and server errors put in Sealift's terms. */
@NullMarked
package io.sealift.sqlserver.session;

import org.jspecify.annotations.NullMarked;
