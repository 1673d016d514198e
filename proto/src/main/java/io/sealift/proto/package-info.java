/** What travels on Kafka, and under which names. */
@NullMarked
package io.sealift.proto;

import org.jspecify.annotations.NullMarked;
