/** What the server's catalog says about a target, and what that rules out. */
@NullMarked
package io.sealift.sqlserver.catalog;

import org.jspecify.annotations.NullMarked;
