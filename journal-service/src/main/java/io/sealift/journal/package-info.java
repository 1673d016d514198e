/** Hosts the journal's state machine on Kafka Streams. */
@NullMarked
package io.sealift.journal;

import org.jspecify.annotations.NullMarked;
