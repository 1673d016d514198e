/** The Native format, decoded into chunks in bounded memory. */
@NullMarked
package io.sealift.extractor.clickhouse.stream;

import org.jspecify.annotations.NullMarked;
