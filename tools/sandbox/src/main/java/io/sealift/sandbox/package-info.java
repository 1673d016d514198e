/** Local servers that listen on loopback only and never outlive the JVM that started them. */
@NullMarked
package io.sealift.sandbox;

import org.jspecify.annotations.NullMarked;
