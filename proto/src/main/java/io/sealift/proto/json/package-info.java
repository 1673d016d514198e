/** The JSON that users read: runs, receipts and errors. */
@NullMarked
package io.sealift.proto.json;

import org.jspecify.annotations.NullMarked;
