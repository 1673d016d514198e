/** ClickHouse's SQL as text: names, literals, tokens and types. */
@NullMarked
package io.sealift.extractor.clickhouse.sql;

import org.jspecify.annotations.NullMarked;
