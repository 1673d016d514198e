/** Where payloads and evidence rest: a shared directory, or an S3 bucket. */
@NullMarked
package io.sealift.store;

import org.jspecify.annotations.NullMarked;
