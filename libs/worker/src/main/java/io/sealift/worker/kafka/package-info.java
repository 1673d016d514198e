/** Topics, clients, and the conversation with the journal. */
@NullMarked
package io.sealift.worker.kafka;

import org.jspecify.annotations.NullMarked;
