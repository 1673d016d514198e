/** ClickHouse as a source: what is safe to read, the one query, and its end. */
@NullMarked
package io.sealift.extractor.clickhouse;

import org.jspecify.annotations.NullMarked;
