/** The stages that act on a run as a whole: inspect, publish and control. */
@NullMarked
package io.sealift.publisher;

import org.jspecify.annotations.NullMarked;
