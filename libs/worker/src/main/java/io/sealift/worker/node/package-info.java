/** What one process needs to take part: its settings, its link to Kafka, its lifecycle. */
@NullMarked
package io.sealift.worker.node;

import org.jspecify.annotations.NullMarked;
