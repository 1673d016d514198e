/** The results as JSON, Markdown and a chart. */
@NullMarked
package io.sealift.bench.report;

import org.jspecify.annotations.NullMarked;
